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
// are listed too.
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
		person := r.person(user)
		list = palate.List{User: user, Stranger: personal && len(person.History) == 0, Unknown: r.unknown}
		list.Items, err = r.lister.Search(words, person, r.cut)
		return err
	})
	return list, err
}
