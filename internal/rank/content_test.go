package rank_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/demo"
	"github.com/palate/palate/internal/index/indextest"
	"github.com/palate/palate/internal/rank"
)

func contentOf(b *rank.Blend) palate.Weight {
	weights := b.Training().Ranking
	return weights[slices.IndexFunc(weights, func(w palate.Weight) bool { return w.Scorer == "content" })]
}

func TestTheBlendLearnsHowFarToTrustContent(t *testing.T) {
	// Each reader likes the older stories under one headline, and a few by chance.
	stories, films, rng := demo.Stories(0, 2400), demo.Films(), rand.New(rand.NewPCG(1, 1))
	var likes []palate.Event
	for _, story := range stories[:1800] {
		likes = append(likes, palate.Event{User: story.Title, Item: story.ID})
		if rng.IntN(2) == 0 {
			likes = append(likes, palate.Event{User: story.Title, Item: stories[rng.IntN(len(stories))].ID})
		}
	}
	if got := contentOf(train(t, likes, stories...)); got.Share < 0.9 {
		t.Errorf("in a news store, content has %v", got.Share)
	}
	// The films keep their events, and swap their descriptions.
	rng.Shuffle(len(films.Items), func(i, j int) {
		films.Items[i].ID, films.Items[j].ID = films.Items[j].ID, films.Items[i].ID
	})
	if got := contentOf(train(t, films.Events, films.Items...)); got.Share > 0.05 || got.Trust.New == 0 {
		t.Errorf("where it says nothing, content has %v, and the trust %+v", got.Share, got.Trust)
	}
}

func TestEvaluationOfNewItemsAndShortHistories(t *testing.T) {
	films := demo.Films()
	result, err := rank.Evaluate(t.Context(), indextest.Of(t, films.Events, films.Items...), 10, quietly)
	if err != nil {
		t.Fatal(err)
	}
	byModel := map[string]palate.Quality{}
	for _, quality := range result.Models {
		byModel[quality.Model] = quality
	}
	chance, blend := byModel["popularity"], byModel["blend"]
	if byModel["related"].New != nil || blend.New.NDCG < 2*chance.New.NDCG || result.NewPeople == 0 || result.NewPeople >= result.People {
		t.Errorf("on new items, for %d people: %+v by chance, and %+v", result.NewPeople, chance.New, blend.New)
	}
	if blend.Short.NDCG >= blend.Lists.NDCG || blend.Short.NDCG < 3*chance.Short.NDCG {
		t.Errorf("with short histories: %+v by popularity, and %+v", chance.Short, blend.Short)
	}
}

func TestReasonsNameWordsAsTheyAreWritten(t *testing.T) {
	for want, items := range map[string][]palate.Item{
		"because it mentions interest rates": {{Title: "Soaring interest rates"}, {Title: "Of interest rates"}},
		"because it mentions 美联储":            {{Title: "美联储加息"}, {Title: "美联储"}},
		"because it mentions インフレ":           {{Title: "インフレが続く"}, {Title: "インフレ"}},
		"because it mentions universe":       {{Title: "university"}, {Title: "The universe"}},
		"because it has Actor Setsuko Hara":  {{Attrs: palate.Attrs{"Actor": {"Setsuko Hara"}}}, {Attrs: palate.Attrs{"Actor": {"Setsuko Hara"}}}},
		"because it mentions whaling, and has genre Sea": {
			{Title: "whaling", Attrs: palate.Attrs{"genre": {"Sea"}}, Text: "whaling, whaling, whaling, whaling"},
			{Title: "whaling", Attrs: palate.Attrs{"genre": {"Sea"}}, Text: "whaling, whaling, whaling, whaling"},
		},
		"because it has price 100 to 102": {{Attrs: palate.Attrs{"price": {"100"}}}, {Attrs: palate.Attrs{"price": {"101"}}}},
	} {
		items[0].ID, items[1].ID = "liked", "next"
		for n := range 37 {
			items = append(items, palate.Item{ID: fmt.Sprint(n), Attrs: palate.Attrs{"price": {fmt.Sprint(102 + n)}}})
		}
		b := train(t, []palate.Event{{User: "ann", Item: "liked"}}, items...)
		if got := listerOf(t, b).Explain(personOf(b, "ann"), b.Index.Items.Number("next"), rank.Cut{}).Reason; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestGrammarDoesNotDecideASmallStore(t *testing.T) {
	for _, titles := range [][]string{
		{"Die Bank hebt die Zinsen in der Krise", "Notenbank senkt Zinsen", "Die Elf der Stunde und die Fans", "Der Sturm und die Flut"},
		{"은행이 금리를 인상했습니다", "금리 동결", "축구팀이 우승을 했습니다", "탐사선이 착륙했습니다"},
		{"銀行が金利を引き上げました", "金利の低下", "チームが優勝しました", "探査機が着陸しました"},
	} {
		var items []palate.Item
		for n, title := range titles {
			items = append(items, palate.Item{ID: fmt.Sprint(n), Title: title})
		}
		b := train(t, []palate.Event{{User: "ann", Item: "0"}}, items...)
		if list := listerOf(t, b).List(personOf(b, "ann"), top(2), true); list[0].ID != "1" || list[1].Score > list[0].Score/2 {
			t.Errorf("got %v", list)
		}
	}
}

func TestADislikeOutweighsWhatIsTrending(t *testing.T) {
	b := train(t, []palate.Event{{User: "ann", Item: "1"}, {User: "bo", Item: "2", Kind: palate.Dislike}},
		palate.Item{ID: "1", Title: "Interest rates fall"}, palate.Item{ID: "2", Title: "Interest rates rise"}, palate.Item{ID: "3", Title: "Comets"})
	if list := listerOf(t, b).List(personOf(b, "bo"), top(2), true); list[0].ID != "3" {
		t.Errorf("got %v", list)
	}
}
