package index

import (
	"context"
	"slices"

	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/store"
)

// Load reads a whole store.
func Load(ctx context.Context, r *store.Reader) (*Index, error) {
	x := new(Index)
	var batch update
	if err := r.Items(ctx, batch.addItem); err != nil {
		return nil, err
	}
	if err := r.Users(ctx, batch.addUser); err != nil {
		return nil, err
	}
	if err := r.Profiles(ctx, batch.addProfile); err != nil {
		return nil, err
	}
	err := x.apply(ctx, r, &batch, func(visit func(store.History) error) error {
		return r.Histories(ctx, visit)
	})
	x.loaded, x.drift = x.drift, 0
	return x, err
}

// CatchUp applies what has changed in the store, and returns the number of rows
// that it had to read. After most errors it can be tried again.
//
// It returns [store.ErrLost] if the index must be loaded anew: when the change
// log does not reach back to it, and when it holds someone who has been
// forgotten, so that nothing learned from them lives on.
func (x *Index) CatchUp(ctx context.Context, r *store.Reader) (rows int, err error) {
	changes, err := r.Changes(ctx, x.Position)
	if err != nil {
		return 0, err
	}
	var batch update
	if err := r.ItemsByKey(ctx, changes.Items, batch.addItem); err != nil {
		return 0, err
	}
	changes.Users = x.withWatchers(changes.Users, batch.items)
	if err := r.UsersByKey(ctx, changes.Users, batch.addUser); err != nil {
		return 0, err
	}
	if x.Items.lost(changes.Items, batch.itemKeys) || x.Users.lost(changes.Users, batch.userKeys) {
		return 0, store.ErrLost
	}
	if err := r.ProfilesByKey(ctx, batch.userKeys, batch.addProfile); err != nil {
		return 0, err
	}
	rows = len(batch.items) + len(batch.profiles)
	err = x.apply(ctx, r, &batch, func(visit func(store.History) error) error {
		return r.HistoriesByKey(ctx, batch.userKeys, func(h store.History) error {
			rows += len(h.Events)
			return visit(h)
		})
	})
	return rows, err
}

// withWatchers adds, in order, everyone who has met an item whose duration is
// about to change, since that changes what their watch times mean.
func (x *Index) withWatchers(users []store.Key, items []itemUpdate) []store.Key {
	retimed := map[int32]bool{}
	for _, item := range items {
		if number := x.Items.numberOfKey(item.key); number != None && x.facts[number].duration != item.facts.duration {
			retimed[number] = true
		}
	}
	if len(retimed) == 0 {
		return users
	}
	for key := range store.Key(len(x.Users.byKey)) {
		user := x.Users.numberOfKey(key)
		if user != None && slices.ContainsFunc(x.Histories[user], func(e Entry) bool { return retimed[e.Item] }) {
			users = append(users, key)
		}
	}
	slices.Sort(users)
	return slices.Compact(users)
}

// lost reports whether the roster has a changed key that is no longer in the
// store. The keys that were found are in order.
func (r *Roster) lost(changed, found []store.Key) bool {
	return slices.ContainsFunc(changed, func(key store.Key) bool {
		_, stillThere := slices.BinarySearch(found, key)
		return !stillThere && r.numberOfKey(key) != None
	})
}

// An update is the people and items that were read, in the order of their keys.
type update struct {
	users              []store.User
	items              []itemUpdate
	userKeys, itemKeys []store.Key
	profiles           []store.Profile
	content            feature.Batch
}

type itemUpdate struct {
	key       store.Key
	id, title string
	facts     facts
}

func (u *update) addUser(user store.User) error {
	u.users, u.userKeys = append(u.users, user), append(u.userKeys, user.Key)
	return nil
}

func (u *update) addProfile(p store.Profile) error {
	u.profiles = append(u.profiles, p)
	return nil
}

func (u *update) addItem(item store.Item) error {
	u.itemKeys = append(u.itemKeys, item.Key)
	u.content.Add(&item.Item)
	u.items = append(u.items, itemUpdate{item.Key, item.ID, item.Title, facts{
		ends:     item.Ends.UnixMicro(),
		duration: float32(item.Duration),
		hidden:   item.Hidden,
		deleted:  item.Deleted,
		expires:  !item.Ends.IsZero(),
	}})
	return nil
}

// apply moves the position last, so that an update that fails is read again.
func (x *Index) apply(ctx context.Context, r *store.Reader, u *update, histories func(visit func(store.History) error) error) error {
	scale, err := r.Scale(ctx)
	if err != nil {
		return err
	}
	head, err := r.Head(ctx)
	if err != nil {
		return err
	}
	x.Scale = scale

	slices.SortFunc(u.items, func(a, b itemUpdate) int { return compareIDs(a.id, b.id) })
	for _, item := range u.items {
		x.putItem(item)
	}
	x.putContent(u)
	slices.SortFunc(u.users, func(a, b store.User) int { return compareIDs(a.ID, b.ID) })
	for _, user := range u.users {
		x.Users.admit(user.Key, user.ID)
	}
	x.Histories, x.Profiles = linalg.Extend(x.Histories, x.Users.Len()), linalg.Extend(x.Profiles, x.Users.Len())
	for _, p := range u.profiles {
		x.Profiles[x.Users.numberOfKey(p.Key)] = p.Written
	}
	err = histories(func(h store.History) error {
		history := &x.Histories[x.Users.numberOfKey(h.User)]
		updated := x.summarize(h.Events)
		x.drift += updated.changesSince(*history)
		*history = updated
		return nil
	})
	if err == nil {
		x.Position = head
	}
	return err
}

func (x *Index) putItem(item itemUpdate) {
	number := x.Items.admit(item.key, item.id)
	x.titles, x.facts = linalg.Extend(x.titles, x.Items.Len()), linalg.Extend(x.facts, x.Items.Len())
	f := item.facts
	f.listed = x.facts[number].listed
	if !f.listed && (f.hidden || f.deleted || f.expires) {
		x.restricted, f.listed = append(x.restricted, number), true
	}
	x.titles[number], x.facts[number] = item.title, f
}

func (x *Index) putContent(u *update) {
	items := make([]int32, len(u.itemKeys))
	for row, key := range u.itemKeys {
		items[row] = x.Items.numberOfKey(key)
	}
	if x.Content == nil {
		x.Content = feature.NewCatalogue(&u.content, items)
	} else {
		x.Content.Update(&u.content, items)
	}
}
