package demo

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/palate/palate"
)

// A NewsStore is invented stories, and the likes of invented readers. Each reader
// follows one subject and sees few of its stories, so that hardly two like the same.
type NewsStore struct {
	Items  []palate.Item // the subjects take turns
	Events []palate.Event
}

type subject struct {
	name   string
	themes []string
}

func subjects() []subject {
	themes := func(list string) []string { return strings.Split(list, ", ") }
	return []subject{
		{"economy", themes("interest rates, inflation, the central bank, bond yields, wages, the budget deficit, mortgages, unemployment, exports, the currency")},
		{"space", themes("the rocket launch, satellites, the lunar lander, astronauts, the space telescope, orbital debris, the Mars rover, boosters, comets, the capsule")},
		{"football", themes("the cup final, strikers, penalty kicks, the transfer window, goalkeepers, relegation, the derby, referees, midfielders, the league table")},
		{"health", themes("vaccines, clinical trials, hospital beds, antibiotics, nurses, blood pressure, the flu season, surgeons, diabetes, waiting lists")},
		{"climate", themes("wind farms, heat waves, carbon emissions, sea levels, solar panels, droughts, glaciers, coal plants, floods, rainforests")},
		{"music", themes("the new album, guitarists, the summer festival, orchestras, vinyl records, the world tour, songwriters, opera, drummers, concert tickets")},
		{"farming", themes("the wheat harvest, dairy herds, tractors, fertiliser, orchards, grain silos, irrigation, sheep, barley, pesticides")},
		{"computing", themes("microchips, open source, data centres, encryption, compilers, laptops, operating systems, databases, keyboards, routers")},
	}
}

// Subjects names the subjects of the news, in the order in which they take turns.
func Subjects() (names []string) {
	for _, s := range subjects() {
		names = append(names, s.name)
	}
	return names
}

// Stories returns so many stories from a first number on. Story n is always the
// same. Its id is its subject and its number, which nothing else in it gives away.
func Stories(first, count int) []palate.Item {
	all := subjects()
	headlines := []string{"Doubts grow over %s", "A good week for %s", "Experts divided on %s", "What comes next for %s", "Report looks at %s"}
	sentences := []string{
		"Officials spoke about %s on Monday.", "Critics pointed to %s.", "Little is known yet of %s.",
		"A survey asked people about %s.", "Talk soon turned to %s.", "Last year brought news of %s.",
	}
	stories := make([]palate.Item, count)
	for n := range stories {
		number := first + n
		rng, own := rand.New(rand.NewPCG(11, uint64(number))), all[number%len(all)]
		write := func(patterns []string, about subject) string {
			return fmt.Sprintf(patterns[rng.IntN(len(patterns))], about.themes[rng.IntN(len(about.themes))])
		}
		text := []string{write(sentences, own), write(sentences, own), write(sentences, own), write(sentences, all[rng.IntN(len(all))])}
		stories[n] = palate.Item{ID: fmt.Sprint(own.name, "-", number), Title: write(headlines, own), Text: strings.Join(text, " ")}
	}
	return stories
}

// News returns the same store at every call. A reader is named for their subject,
// as in "space-reader1".
func News() NewsStore {
	const stories, readersEach, likes = 2400, 6, 12
	s, rng, names := NewsStore{Items: Stories(0, stories)}, rand.New(rand.NewPCG(12, 12)), Subjects()
	for reader := range readersEach * len(names) {
		subject := reader % len(names)
		for day, n := range rng.Perm(stories / len(names))[:likes] {
			s.Events = append(s.Events, palate.Event{
				User: fmt.Sprint(names[subject], "-reader", reader/len(names)+1), Item: s.Items[n*len(names)+subject].ID,
				Kind: palate.Like, Time: time.Date(2025, time.March, 1+day, 8, 0, 0, 0, time.UTC),
			})
		}
	}
	return s
}
