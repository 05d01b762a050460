package format_test

import (
	"strings"
	"testing"

	"github.com/palate/palate"
)

func TestFieldsOfAnItem(t *testing.T) {
	items("sku,name,description,link,image_url,published,starts,ends,duration,is_hidden,Brand\n"+
		"007,A|B,['x'],http://u,http://i,1995,03/04/2020,13/04/2020,1:30:00,Yes,Acme\n", none).
		is(t, palate.Item{
			ID: "007", Title: "A|B", Text: "['x']", URL: "http://u", Image: "http://i",
			Published: at("1995-01-01T00:00:00Z"), Starts: at("2020-04-03T00:00:00Z"), Ends: at("2020-04-13T00:00:00Z"),
			Duration: 5400, Hidden: true, Attrs: palate.Attrs{"Brand": {"Acme"}},
		})
}

func TestListsInACell(t *testing.T) {
	for cell, want := range map[string]palate.Values{
		`Comedy| Drama|`:                  {"Comedy", "Drama"},
		`["a|b", 2]`:                      {"a|b", "2"},
		`['Children\'s', "it's", None]`:   {"Children's", "it's"},
		`['a' 'b']`:                       {"a", "b"},
		`[{'id': 28, 'name': 'Action'}]`:  {"Action"},
		`[['Books', 'Poetry'], ['Gift']]`: {"Books", "Poetry", "Gift"},
		`[REC]`:                           {"[REC]"},
		`['unclosed`:                      {"['unclosed"},
		`Smith, John`:                     {"Smith, John"},
		`[]`:                              nil,
		`\N`:                              nil,
	} {
		t.Run(cell, func(t *testing.T) {
			got := items("id\ttag\n1\t"+cell+"\n", none)
			equal(t, len(got.records), 1)
			equal(t, got.records[0].Attrs["tag"], want)
		})
	}
}

func TestNumbersInAttributes(t *testing.T) {
	items("id;price;year;zip;size\n1;1.250;1995.0;01234;1,5\n2;12,5;2E+03;99999;XL\n", none).is(t,
		palate.Item{ID: "1", Attrs: palate.Attrs{"price": {"1250"}, "year": {"1995"}, "zip": {"01234"}, "size": {"1,5"}}},
		palate.Item{ID: "2", Attrs: palate.Attrs{"price": {"12.5"}, "year": {"2000"}, "zip": {"99999"}, "size": {"XL"}}})
}

func TestDaysInAttributes(t *testing.T) {
	got := items("id;a;b;c;d;e;f\n1;03.04.2020;Apr 3, 2020;3 April 2020;2020年4月3日;03/04/2020;10-12-14\n2;13.04.2020;;;2020/13/13;;\n", none)
	day := palate.Values{"2020-04-03"}
	got.is(t,
		palate.Item{ID: "1", Attrs: palate.Attrs{"a": day, "b": day, "c": day, "d": day, "e": {"03/04/2020"}, "f": {"10-12-14"}}},
		palate.Item{ID: "2", Attrs: palate.Attrs{"a": {"2020-04-13"}, "d": {"2020/13/13"}}})
	got.notes(t, `"e"`)
}

func TestThousandsInAttributes(t *testing.T) {
	got := items("id;stock;sold\n1;1\u00a0200;1,200\n", none)
	got.is(t, palate.Item{ID: "1", Attrs: palate.Attrs{"stock": {"1200"}, "sold": {"1,200"}}})
	got.notes(t, `"sold"`)
}

func TestNestedJSONNumbersAreSpelledPlainly(t *testing.T) {
	items(`{"id":1,"attrs":{"price":1.25E+01,"sizes":[7.0]}}`, none).
		is(t, palate.Item{ID: "1", Attrs: palate.Attrs{"price": {"12.5"}, "sizes": {"7"}}})
}

func TestRecBoleSequences(t *testing.T) {
	items("item_id:token\tclass:token_seq\n1\tAction War\n", none).
		is(t, palate.Item{ID: "1", Attrs: palate.Attrs{"class": {"Action", "War"}}})
}

func TestDurations(t *testing.T) {
	for _, text := range []string{"5400", "01:30:00", "90 min", "PT1H30M"} {
		items("id,duration\n1,"+text, none).is(t, palate.Item{ID: "1", Duration: 5400})
	}
	items("id,duration\n1,2 Seasons", none).blames(t, 2, "duration=-")
	items("id,duration\n1,2 Seasons", columns("duration=-")).is(t, palate.Item{ID: "1", Attrs: palate.Attrs{"duration": {"2 Seasons"}}})
}

func TestRowOfTotalsIsNotAnItem(t *testing.T) {
	for _, label := range []string{"Total", "TOTAL:", "Grand Total", "Sum"} {
		items("id,title,price\n1,Up,3\n"+label+",,3\n", none).blames(t, 3, "totals")
	}
}

func TestRemarkUnderATableIsNotAnItem(t *testing.T) {
	items(" id | title\n----+------\n  1 | Up\n(1 row)\n", none).blames(t, 4, `"(1 row)"`)
}

func TestAttrsObjectIsTakenAsItIs(t *testing.T) {
	items(`{"id":1,"attrs":{"a":"x|y","b":[" NULL ",1.50,true]},"tags":"x|y","shop":{"city":"Oslo"}}`, none).
		is(t, palate.Item{ID: "1", Attrs: palate.Attrs{
			"a": {"x|y"}, "b": {" NULL ", "1.50", "true"}, "tags": {"x", "y"}, "shop.city": {"Oslo"},
		}})
}

func TestDescriptionInParagraphs(t *testing.T) {
	items(`{"asin":"B1","description":["One.","Two."]}`, none).is(t, palate.Item{ID: "B1", Text: "One.\nTwo."})
}

func TestDeepNesting(t *testing.T) {
	items("{\"id\":1}\n{\"id\":2,\"a\":"+strings.Repeat("[", 40)+strings.Repeat("]", 40)+"}", none).blames(t, 2, "nested")
}
