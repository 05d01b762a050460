package interest_test

import (
	"fmt"
	"log"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
)

func ExampleCompile() {
	network, err := interest.Compile("(nasa^0.8 or rockets^0.5) -astrology", interest.Options{})
	if err != nil {
		log.Fatal(err)
	}
	document := interest.NewDocument(&palate.Item{Title: "NASA's new rocket"}, interest.Standard)
	fmt.Println(network)
	fmt.Println(network.Probability(network.Values(document, nil)))
	// Output:
	// (nasa^0.8 OR rockets^0.5) AND NOT astrology
	// 0.9
}

func ExampleError() {
	_, err := interest.ParseProfile("pattern launches = nasa OR spacex\nmute $lanches", interest.Options{})
	fmt.Println(err)
	// Output:
	// line 2, column 6: there is no pattern $lanches; did you mean $launches?
	//   mute $lanches
	//        ^
}

func ExampleNetwork_Learn() {
	written, err := interest.Compile("spacex OR mars", interest.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var marks []interest.Mark
	for _, title := range []string{"Mars bars shrink", "Bruno Mars on tour", "Mars buys a pet food maker"} {
		document := interest.NewDocument(&palate.Item{Title: title}, interest.Standard)
		marks = append(marks, interest.Mark{Values: written.Values(document, nil), Liked: false})
	}
	fmt.Println(written.Learn(marks))
	// Output: spacex OR mars^0.43
}

func ExampleProfile_WithInterest() {
	profile, err := interest.ParseProfile("interest space = nasa  # for the children\n", interest.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if profile, err = profile.WithInterest("space", "nasa OR esa"); err != nil {
		log.Fatal(err)
	}
	fmt.Print(profile)
	// Output: interest space = nasa OR esa  # for the children
}

func ExampleIndex() {
	index, queries := interest.NewIndex(interest.Standard), map[interest.ID]string{}
	for _, query := range []string{"laptop AND price < 800", "phone", "sum(laptop^3, refurbished)"} {
		network, err := interest.Compile(query, interest.Options{})
		if err != nil {
			log.Fatal(err)
		}
		queries[index.Add(network)] = query
	}
	item := &palate.Item{Title: "Laptops on sale", Attrs: palate.Attrs{"price": {"$799"}}}
	for _, match := range index.Match(item, nil) {
		fmt.Println(match.Probability, queries[match.ID])
	}
	// Output:
	// 1 laptop AND price < 800
	// 0.75 sum(laptop^3, refurbished)
}

// thesaurus is a lexicon with one entry.
type thesaurus struct{}

func (thesaurus) Narrower(_, _ string) []string { return nil }

func (thesaurus) Related(phrase string) []interest.Relative {
	if phrase != "rocket" {
		return nil
	}
	return []interest.Relative{{Text: "missile", Similarity: 0.8}, {Text: "booster", Similarity: 0.6}}
}

func ExampleLexicon() {
	network, err := interest.Compile("~rocket", interest.Options{Lexicon: thesaurus{}})
	if err != nil {
		panic(err)
	}
	story := interest.NewDocument(&palate.Item{ID: "1", Title: "A missile loses its booster"}, interest.Standard)
	fmt.Println(network.Probability(network.Values(story, nil)))
	// Output: 0.8
}
