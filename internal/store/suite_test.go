package store

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/palate/palate"
)

// A factory opens an empty store, which is closed when t ends.
type factory func(t tester) *Store

func TestFile(t *testing.T) {
	runSuite(t, func(inner tester) *Store { return openAt(inner, newPath(t)) })
}

func TestMemory(t *testing.T) {
	runSuite(t, func(inner tester) *Store { return openAt(inner, "") })
}

// runSuite holds what every kind of database must do.
func runSuite(t *testing.T, newStore factory) {
	t.Helper()
	t.Run("Empty", newStore.testEmpty)
	t.Run("ItemRoundTrip", newStore.testItemRoundTrip)
	t.Run("EventRoundTrip", newStore.testEventRoundTrip)
	t.Run("Profiles", newStore.testProfiles)
	t.Run("Repeats", newStore.testRepeats)
	t.Run("EventIDs", newStore.testEventIDs)
	t.Run("ManyRows", newStore.testManyRows)
	t.Run("Visitors", newStore.testVisitors)
	t.Run("ForeignPosition", newStore.testForeignPosition)
	t.Run("TrimmedLog", newStore.testTrimmedLog)
	t.Run("Cancel", newStore.testCancel)
	t.Run("ConcurrentWrites", newStore.testConcurrentWrites)
	t.Run("BusyInProcess", newStore.testBusyInProcess)
	t.Run("Backup", newStore.testBackup)
	t.Run("Model", newStore.testModel)
}

func (newStore factory) testEmpty(t *testing.T) {
	s := newStore(t)
	equal(t, "empty batch", add(t, s), Appended{})
	equal(t, "no items", put(t, s), ItemCounts{})
	equal(t, "head", head(t, s), Position{})
	equal(t, "counts", read(t, s, (*Reader).Counts), Counts{})
	equal(t, "scale", read(t, s, (*Reader).Scale), palate.Scale{})
	equal(t, "histories", all(t, s, (*Reader).Histories), nil)
	wantError(t, s.Read(t.Context(), func(r *Reader) error {
		_, err := r.Item(t.Context(), "nothing")
		return err
	}), palate.ErrNotFound)
}

func (newStore factory) testItemRoundTrip(t *testing.T) {
	s := newStore(t)
	full := palate.Item{
		ID: "007", Title: "東京物語", Text: "it's \"quoted\"\n", URL: "https://example.com/?a=1", Image: "a.png",
		Attrs:     palate.Attrs{"genre": {"Drama", "Family"}, "price": {"12.5"}, "code": {"007"}},
		Published: time.Date(1, 1, 2, 0, 0, 0, 0, time.UTC),
		Starts:    time.Unix(0, 0),
		Ends:      time.Date(9999, 12, 31, 1, 2, 3, 456789000, time.FixedZone("", 3600)),
		Duration:  8160.5, Hidden: true,
	}
	equal(t, "first put", put(t, s, full, palate.Item{ID: "7"}), ItemCounts{Added: 2})
	equal(t, "second put", put(t, s, full), ItemCounts{Unchanged: 1})
	want := []Item{{Key: 1, Item: full, Described: true}, {Key: 2, Item: palate.Item{ID: "7"}, Described: true}}
	equal(t, "items", all(t, s, (*Reader).Items), want)
	equal(t, "item by id", read(t, s, func(r *Reader, ctx context.Context) (Item, error) { return r.Item(ctx, "007") }), want[0])
}

func (newStore factory) testEventRoundTrip(t *testing.T) {
	s := newStore(t)
	want := []palate.Event{like("007", "1e3"), {User: "007", Item: "x", Kind: palate.View, Time: time.Unix(-5, 1000)}}
	values := []float64{0, 4, 0.1, -3, 1 << 53, 1<<62 + 1024, 1 << 63, -1e300, math.SmallestNonzeroFloat64}
	for i, kind := range palate.Kinds() {
		want = append(want, palate.Event{
			User: "7", Item: "x", Kind: kind, Value: values[i%len(values)], Time: time.UnixMicro(int64(i)), Basket: "01", ID: fmt.Sprint(i),
		})
	}
	for _, event := range slices.Backward(want) {
		add(t, s, event)
	}
	equal(t, "events", all(t, s, (*Reader).Events), want)
}

func (newStore factory) testRepeats(t *testing.T) {
	s := newStore(t)
	milk := palate.Event{User: "ann", Item: "milk", Kind: palate.Purchase}
	equal(t, "two purchases", add(t, s, milk, milk), Appended{Added: 2})
	before := head(t, s)
	equal(t, "the same file", add(t, s, milk, milk), Appended{Repeated: 2})
	equal(t, "head", head(t, s), before)
	equal(t, "a longer file", add(t, s, milk, milk, milk), Appended{Added: 1, Repeated: 2})

	add(t, s, like("ann", "tea"))
	respelled := palate.Event{User: "ann", Item: "tea", Value: math.Copysign(0, -1)}
	equal(t, "no kind and minus zero", add(t, s, respelled), Appended{Repeated: 1})
}

func (newStore factory) testEventIDs(t *testing.T) {
	s := newStore(t)
	request := []palate.Event{
		{User: "ann", Item: "tea", ID: "1"},
		{User: "bob", Item: "tea", ID: "1"},
		{User: "ann", Item: "gin", ID: "1"},
		{User: "ann", Item: "tea", ID: "1"},
	}
	first, err := writeEvents(t.Context(), s, time.Unix(100, 0), request)
	must(t, err)
	equal(t, "request", first[0], Appended{Added: 2, Repeated: 1, Conflicts: []int{2}})
	retry, err := writeEvents(t.Context(), s, time.Unix(200, 0), request)
	must(t, err)
	equal(t, "retry", retry[0], Appended{Repeated: 3, Conflicts: []int{2}})
	equal(t, "stamp", all(t, s, (*Reader).Events)[0].Time, time.Unix(100, 0))
	equal(t, "counts", read(t, s, (*Reader).Counts), Counts{Items: 1, Users: 2, Events: 2})
}

// testManyRows crosses the number of rows that share a statement.
func (newStore factory) testManyRows(t *testing.T) {
	for _, n := range []int{statementRows - 1, statementRows, 2*statementRows + 1} {
		s := newStore(t)
		events := likes("a", n)
		var items []palate.Item
		for i := range events {
			events[i].ID = "1"
			items = append(items, palate.Item{ID: events[i].Item, Title: "title"})
		}
		equal(t, "first import", add(t, s, events...), Appended{Added: n})
		equal(t, "second import", add(t, s, events...), Appended{Repeated: n})
		equal(t, "items", put(t, s, items...), ItemCounts{Added: n})
		f := newFollower()
		f.catchUp(t, s)
		equal(t, "followed", []int{len(f.Users), len(f.Items), len(f.Histories)}, []int{n, n, n})
	}
}

func (newStore factory) testVisitors(t *testing.T) {
	s := newStore(t)
	ctx := t.Context()
	add(t, s, likes("a", 3)...)
	pairs := 0
	must(t, s.Read(ctx, func(r *Reader) error {
		return r.Users(ctx, func(User) error {
			return r.Users(ctx, func(User) error { pairs++; return nil })
		})
	}))
	equal(t, "pairs from nested visits", pairs, 9)

	stop, visits := errors.New("stop"), 0
	wantError(t, s.Read(ctx, func(r *Reader) error {
		return r.Histories(ctx, func(History) error { visits++; return stop })
	}), stop)
	equal(t, "visits", visits, 1)
}

func (newStore factory) testForeignPosition(t *testing.T) {
	s, twin := newStore(t), newStore(t)
	add(t, s, like("ann", "tea"))
	add(t, twin, like("ann", "tea"))
	_, err := changesSince(t.Context(), s, head(t, twin))
	wantError(t, err, ErrLost)
}

func (newStore factory) testTrimmedLog(t *testing.T) {
	s := newStore(t)
	s.limits.logRows = 6
	var heads []Position
	for _, event := range likes("a", 5) {
		add(t, s, event) // two rows: a person and an item
		heads = append(heads, head(t, s))
	}
	_, err := changesSince(t.Context(), s, heads[0])
	wantError(t, err, ErrLost)
	changes, err := changesSince(t.Context(), s, heads[1])
	must(t, err)
	equal(t, "changes", changes, Changes{Users: []Key{3, 4, 5}, Items: []Key{3, 4, 5}})

	add(t, s, likes("b", 4)...) // more than the log holds
	_, err = changesSince(t.Context(), s, heads[4])
	wantError(t, err, ErrLost)
	changes, err = changesSince(t.Context(), s, head(t, s))
	must(t, err)
	equal(t, "changes since the head", changes, Changes{})
}

func (newStore factory) testCancel(t *testing.T) {
	s := newStore(t)
	ctx, cancel := context.WithCancel(t.Context())
	wantError(t, s.Write(ctx, func(w *Writer) error {
		_, err := w.Appender(time.Time{}).Append(ctx, likes("a", 10))
		cancel()
		return err
	}), context.Canceled)
	equal(t, "counts", read(t, s, (*Reader).Counts), Counts{})

	// Wherever a deadline strikes, the write is whole or absent, and the next works.
	for i := range 200 {
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i*i)*20*time.Nanosecond)
		if _, err := writeEvents(ctx, s, time.Time{}, likes(fmt.Sprint(i), 3)); err != nil {
			wantError(t, err, context.DeadlineExceeded)
		}
		cancel()
	}
	add(t, s, likes("b", 3)...)
	counts := read(t, s, (*Reader).Counts)
	n := counts.Events / 3 * 3
	equal(t, "counts", counts, Counts{Items: n, Users: n, Events: n})
}

func (newStore factory) testConcurrentWrites(t *testing.T) {
	s := newStore(t)
	const writers, each = 8, 5
	var group errgroup.Group
	for writer := range writers {
		group.Go(func() error {
			for _, event := range likes(fmt.Sprint(writer), each) {
				if _, err := writeEvents(t.Context(), s, time.Time{}, []palate.Event{event}); err != nil {
					return err
				}
			}
			return nil
		})
	}
	f := newFollower()
	for range writers * each {
		f.catchUp(t, s)
		equal(t, "items beside people in a snapshot", len(f.Items), len(f.Users))
	}
	must(t, group.Wait())
	f.catchUp(t, s)
	equal(t, "histories", len(f.Histories), writers*each)
}

func (newStore factory) testBusyInProcess(t *testing.T) {
	s := newStore(t)
	nothing := func(*Writer) error { return nil }
	must(t, s.Write(t.Context(), func(*Writer) error {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		wantError(t, s.Write(ctx, nothing), context.DeadlineExceeded)
		s.limits.patience = time.Millisecond
		wantError(t, s.Write(t.Context(), nothing), palate.ErrBusy)
		return nil
	}))
}

func (newStore factory) testBackup(t *testing.T) {
	s, path := newStore(t), newPath(t)
	add(t, s, likes("a", 3)...)
	shared := head(t, s)
	must(t, s.Backup(t.Context(), path))
	wantError(t, s.Backup(t.Context(), path), palate.ErrConflict)
	restored := openAt(t, path)
	equal(t, "events", all(t, restored, (*Reader).Events), all(t, s, (*Reader).Events))

	add(t, s, like("ann", "tea"))
	add(t, restored, like("bob", "gin"))
	_, err := changesSince(t.Context(), restored, head(t, s))
	wantError(t, err, ErrLost)
	changes, err := changesSince(t.Context(), restored, shared)
	must(t, err)
	equal(t, "changes since the backup", changes, Changes{Users: []Key{4}, Items: []Key{4}})
}
