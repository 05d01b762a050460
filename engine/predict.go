package engine

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/format"
	"github.com/palate/palate/internal/parallel"
	"github.com/palate/palate/internal/rank"
	"github.com/palate/palate/internal/scorer"
)

// Predictors names the scorers that predict ratings.
func Predictors() []string { return rank.Predictors() }

// Predict returns the rating that each pair's person would give its item, by
// the tuned blend or by some of [Predictors]. An unknown person or item gets
// what is usual. It returns [palate.ErrInvalid] if the store has no ratings.
// The first call on a store takes the time of a fit.
func (e *Engine) Predict(ctx context.Context, pairs []palate.Pair, using ...string) ([]float64, error) {
	places := map[string][]int{}
	for n, pair := range pairs {
		places[pair.User] = append(places[pair.User], n)
	}
	users := slices.Collect(maps.Keys(places))
	ratings := make([]float64, len(pairs))
	return ratings, e.withBlend(ctx, rank.Rating, func(b *rank.Blend) error {
		rater, err := b.Rater(using)
		if err != nil {
			return err
		}
		return parallel.For(ctx, len(users), func(u int) {
			own := places[users[u]]
			items := make([]int32, len(own))
			for k, n := range own {
				items[k] = b.Index.Items.Number(pairs[n].Item)
			}
			for k, rating := range rater.Predict(scorer.PersonIn(b.Index, users[u]), items) {
				ratings[own[k]] = float64(rating)
			}
		})
	})
}

// ReadPairs reads the user and item columns of a table.
func ReadPairs(file palate.File) ([]palate.Pair, error) {
	r, err := format.Pairs(file)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	var pairs []palate.Pair
	for {
		event, err := r.Read()
		if errors.Is(err, io.EOF) {
			return pairs, nil
		} else if err != nil {
			return nil, err
		}
		if err := event.Validate(palate.DefaultScale()); err != nil {
			return nil, &palate.RowError{File: file.Name, Line: r.Line(), Err: err}
		}
		pairs = append(pairs, palate.Pair{User: event.User, Item: event.Item})
	}
}

// ReadIDs reads a list with one id a line, as for [Query.Among].
func ReadIDs(file palate.File) ([]string, error) {
	ids, err := format.IDs(file)
	if ids == nil {
		ids = []string{} // an empty list allows nothing
	}
	return ids, err
}
