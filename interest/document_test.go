package interest

import (
	"math"
	"testing"
	"time"

	"github.com/palate/palate"
)

func TestDocumentValues(t *testing.T) {
	item := &palate.Item{
		ID: "Ab7", Title: "Rates rise", Duration: 5400,
		Text:      "<p>The interest, <b>rates</b> of the C++ bank; the bank. The the 信息过滤，系统 missile</p>",
		Published: time.Date(2020, time.June, 1, 23, 0, 0, 0, time.FixedZone("", -2*60*60)),
		Attrs:     palate.Attrs{"Genre": {" Satire ", "film noir"}, "price": {"799.50"}},
	}
	for analyzer, cases := range map[Analyzer]map[string]float64{
		Standard: {
			"rate": 1, "the": 1, "p": 0, "C++": 1, "C": 0, "noir": 1, "ab7": 0, "90": 0,
			`"interest rates"`: 1, `"rates interest"`: 0, `"rise the"`: 0, `"satire film"`: 0,
			"title:rise": 1, "text:rise": 0, "title:bank": 0, "text:bank": 1, "text:noir": 0,
			"信息过滤": 1, "息": 1, "过滤系统": 0, `"过滤 系统"`: 1, `"信息 过滤"`: 0,
			"about(rates)": 1, "about(the)": 1, "about(moon)": 0,
			"about(bank)":       (1 + math.Log(2)) / (1 + math.Log(4)),
			"text:about(rates)": 1 / (1 + math.Log(4)),
			"~rocket":           0.7, "genre:comedy": 1, "genre:film": 0, `GENRE:"Film Noir"`: 1,
			"price:799.5": 1, "price < 800": 1, "price != 799.5": 0, "weight != 1": 1, "weight < 1": 0,
			"id:Ab7": 1, "id:ab7": 0, "minutes:90": 1, "published:2020-06-02": 1, "published > 2020": 0, "@content": 0,
		},
		Plain: {"rate": 0, "RATES": 1, "p": 1, "C": 1, "信息过滤": 1, "信息": 0, "about(rates)": (1 + math.Log(4)) / (1 + math.Log(5))},
	} {
		d, o := NewDocument(item, analyzer), testOptions()
		o.Analyzer = analyzer
		for expression, want := range cases {
			n, err := Compile(expression, o)
			if err != nil {
				t.Fatal(err)
			}
			if got := n.Probability(n.Values(d, nil)); math.Abs(got-want) > tolerance {
				t.Errorf("analyzer %d: %s is %v, want %v", analyzer, expression, got, want)
			}
		}
	}
}

func TestAccepts(t *testing.T) {
	for _, c := range []struct {
		term     string
		yes, not []string
	}{
		{"x:Straße", []string{" STRASSE "}, []string{"strasse 1"}},
		{"x:7", []string{"007", "7.0", "７", "$7", "7 €", "7%"}, []string{"7a", "0x7", "-7"}},
		{"x:12345678901234567890", []string{"12345678901234567890"}, []string{"12345678901234567891"}},
		{"x = 1234.5", []string{"1,234.5", "1.234,5", "1234,5", "1.2345E3"}, []string{"1,2345", "12,34.5"}},
		{"x < 0", []string{"-$5", "$-5", "−1"}, []string{"-inf", "nan", "", "0", "-1e999"}},
		{"x = 2020-06-01", []string{"2020-06-01T23:59:59Z", "2020-06-02T01:00:00+02:00", "June 1, 2020", "1 jun 2020", "2020/06/01", "2020"}, []string{"2020-06-02", "06/01/2020", "5"}},
		{"x <= 2020-06-01", []string{"2020-06-01 18:00"}, []string{"2020-06-02T00:00:00Z"}},
		{"x > 2020-06-01", []string{"2020-06-02"}, []string{"2020-06-01 18:00"}},
		{"x > 2020", []string{"2021-01-01", "2020.5"}, []string{"2020-12-31"}},
		{"x:2020-06", []string{"2020-06-30", "June 2020"}, []string{"2020-07-01"}},
		{"id:007", []string{"007"}, []string{"7"}},
		{"word", nil, []string{"word", ""}},
	} {
		in := &compile(t, c.term).Inputs()[0]
		for i, value := range append(c.yes, c.not...) {
			want := i < len(c.yes)
			if in.Accepts(value) != want || in.Accepts(fold(value)) != want {
				t.Errorf("%s accepts %q: want %v", c.term, value, want)
			}
		}
	}
}
