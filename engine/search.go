package engine

import (
	"context"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/rank"
)

// MaxSearchBytes bounds the words of a search.
const MaxSearchBytes = 10_000

// Search returns the items whose titles, text and attributes best match some
// words, without reasons. An item need not have them all. With a user, or the
// query's Items, matches that suit their taste move up. Items that they have met
// are listed too, but not those that they have muted.
//
// It returns [palate.ErrInvalid] if there is no word to look for, and
// [palate.ErrTooLarge] above [MaxSearchBytes].
func (e *Engine) Search(ctx context.Context, words, user string, q Query) (list palate.List, err error) {
	if len(words) > MaxSearchBytes {
		return list, palate.Errorf(palate.ErrTooLarge, "the search has %d bytes, and the limit is %d", len(words), MaxSearchBytes)
	}
	job, personal := rank.Ranking, user != "" || len(q.Items) > 0
	if !personal {
		job, q.Using = rank.Reading, nil
	}
	err = e.withRequest(ctx, job, q, func(r *request) error {
		person, err := r.person(user)
		if err != nil {
			return err
		}
		items, err := r.lister.Search(words, person, r.cut)
		list = r.list(user, items)
		list.Stranger = personal && !person.Known()
		return err
	})
	return list, err
}
