package engine_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	ctx := context.Background()
	e, err := engine.Open(ctx, engine.InMemory) // or "palate.db"
	check(err)
	defer e.Close()

	check(e.AddItems(ctx, palate.Item{ID: "1", Title: "Alien"}, palate.Item{ID: "2", Title: "Blade Runner"}))
	check(e.Record(ctx,
		palate.Event{User: "ann", Item: "1", Kind: palate.Like},
		palate.Event{User: "ann", Item: "2", Kind: palate.Like},
		palate.Event{User: "bob", Item: "1", Kind: palate.Like}))

	list, err := e.Recommend(ctx, "bob", engine.Query{})
	check(err)
	fmt.Println(list.Items[0].Title, list.Items[0].Reason)
	// Output: Blade Runner because you liked Alien
}

const orders = `Customer ID;StockCode
1;flour
1;sugar
1;butter
2;flour
2;butter
3;tea
3;sugar
`

// shop returns an engine that has imported the orders.
func shop(ctx context.Context) *engine.Engine {
	e, err := engine.Open(ctx, engine.InMemory)
	check(err)
	_, err = e.ImportEvents(ctx, engine.ImportOptions{},
		palate.File{Name: "orders.csv", Data: strings.NewReader(orders), Hints: palate.Hints{Kind: palate.Purchase}})
	check(err)
	return e
}

func ExampleEngine_ImportEvents() {
	ctx := context.Background()
	e, err := engine.Open(ctx, engine.InMemory)
	check(err)
	defer e.Close()

	file := palate.File{Name: "ratings.csv", Data: strings.NewReader("userId,movieId,rating\n1,7,9\n1,8,nine\n")}
	reports, err := e.ImportEvents(ctx, engine.ImportOptions{
		Scale:   palate.Scale{Min: 1, Max: 10},
		SkipBad: func(bad *palate.RowError) { fmt.Println("skipped line", bad.Line) },
	}, file)
	check(err)
	fmt.Println(reports[0].Added, "added")
	// Output:
	// skipped line 3
	// 1 added
}

func ExampleEngine_Recommend_visitor() {
	ctx := context.Background()
	e := shop(ctx)
	defer e.Close()

	list, err := e.Recommend(ctx, "", engine.Query{Items: []string{"flour"}, N: 1})
	check(err)
	fmt.Println(list.Items[0].Title, list.Items[0].Reason)
	// Output: butter because you picked flour
}

func ExampleEngine_RecommendEach() {
	ctx := context.Background()
	e := shop(ctx)
	defer e.Close()

	users, err := e.Users(ctx)
	check(err)
	for list, err := range e.RecommendEach(ctx, users[:2], engine.Query{N: 1, NoReasons: true}) {
		check(err)
		fmt.Println(list.User, list.Items[0].ID)
	}
	// Output:
	// 1 tea
	// 2 sugar
}

func ExampleEngine_Explain() {
	ctx := context.Background()
	e := shop(ctx)
	defer e.Close()

	why, err := e.Explain(ctx, "1", "tea", engine.Query{})
	check(err)
	fmt.Println(why.Parts[0].Text)
	why, err = e.Explain(ctx, "1", "flour", engine.Query{})
	check(err)
	fmt.Println(why.Excluded)
	// Output:
	// goes with sugar, which you bought
	// you already bought it
}

func ExampleEngine_Similar() {
	ctx := context.Background()
	e := shop(ctx)
	defer e.Close()

	list, err := e.Similar(ctx, "butter", "", engine.Query{N: 1})
	check(err)
	fmt.Println(list.Items[0].ID)
	// Output: flour
}

// newsstand returns an engine with a few stories, one of which Ann likes.
func newsstand(ctx context.Context) *engine.Engine {
	e, err := engine.Open(ctx, engine.InMemory)
	check(err)
	check(e.AddItems(ctx,
		palate.Item{ID: "1", Title: "Bank raises interest rates"},
		palate.Item{ID: "2", Title: "Interest rates hit home buyers"},
		palate.Item{ID: "3", Title: "Home side wins the cup"}))
	check(e.Record(ctx, palate.Event{User: "ann", Item: "1", Kind: palate.Like}))
	return e
}

func ExampleEngine_Search() {
	ctx := context.Background()
	e := newsstand(ctx)
	defer e.Close()

	list, err := e.Search(ctx, "winning cups", "", engine.Query{})
	check(err)
	fmt.Println(list.Items[0].Title)
	// Output: Home side wins the cup
}

func ExampleEngine_FilterLearned() {
	ctx := context.Background()
	e := newsstand(ctx)
	defer e.Close()

	today := []palate.Item{{ID: "4", Title: "Cup final is sold out"}, {ID: "5", Title: "Interest rates to fall"}}
	deliveries, err := e.FilterLearned(ctx, today, engine.FilterOptions{})
	check(err)
	for _, d := range deliveries {
		fmt.Println(d.User, "gets", d.ID, d.Reason)
	}
	// Output: ann gets 5 because it mentions Interest rates
}
