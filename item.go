package palate

import (
	"cmp"
	"encoding/json"
	"iter"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// MaxItemBytes bounds the text and attributes of one item, taken together.
const MaxItemBytes = 4 << 20

// An Item is something that can be recommended. Only its ID is required.
// Times are kept to the microsecond.
type Item struct {
	ID        string    `json:"id"` // text: "007" and "7" differ
	Title     string    `json:"title,omitempty"`
	Text      string    `json:"text,omitempty"`
	Attrs     Attrs     `json:"attrs,omitempty"`
	URL       string    `json:"url,omitempty"`
	Image     string    `json:"image,omitempty"`
	Published time.Time `json:"published,omitzero"`
	Starts    time.Time `json:"starts,omitzero"`
	Ends      time.Time `json:"ends,omitzero"`      // an item that has ended is not offered
	Duration  float64   `json:"duration,omitempty"` // seconds
	Hidden    bool      `json:"hidden,omitempty"`   // learned from, but not offered
}

// Validate returns [ErrInvalid] or [ErrTooLarge] for an item that cannot be stored.
func (it *Item) Validate() error {
	err := cmp.Or(
		checkID("item id", it.ID),
		checkText("title", it.Title),
		checkText("text", it.Text),
		checkText("url", it.URL),
		checkText("image", it.Image),
		checkTime("time of publication", it.Published),
		checkTime("start", it.Starts),
		checkTime("end", it.Ends),
	)
	size := len(it.Title) + len(it.Text) + len(it.URL) + len(it.Image)
	for name, values := range it.Attrs {
		size += len(name)
		err = cmp.Or(err, checkText("name of an attribute", name))
		for _, value := range values {
			size += len(value)
			err = cmp.Or(err, checkText("value of an attribute", value))
		}
	}
	switch {
	case err != nil:
		return err
	case size > MaxItemBytes:
		return Errorf(ErrTooLarge, "item %q has %d bytes, and the limit is %d", it.ID, size, MaxItemBytes)
	case !(it.Duration >= 0) || math.IsInf(it.Duration, 0):
		return Errorf(ErrInvalid, "the duration %v is not a number of seconds", it.Duration)
	}
	return nil
}

// Heading returns the title. Without a title or text it returns the id, if that reads
// as words as "whole milk" does, since people then know the item by it.
func (it *Item) Heading() string {
	if it.Title == "" && it.Text == "" && (strings.Contains(it.ID, " ") || !strings.ContainsAny(it.ID, "0123456789")) {
		return it.ID
	}
	return it.Title
}

// Implied yields the attributes that an item's other fields give it: published (the
// day in UTC), minutes, and site (the host of its URL, and each domain above that).
func (it *Item) Implied() iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		more := (it.Published.IsZero() || yield("published", it.Published.UTC().Format(time.DateOnly))) &&
			(it.Duration <= 0 || yield("minutes", strconv.FormatFloat(it.Duration/60, 'f', 0, 64)))
		if !more || it.URL == "" {
			return
		}
		if address, err := url.Parse(it.URL); err == nil {
			for host := address.Hostname(); strings.Contains(host, ".") && yield("site", host); {
				_, host, _ = strings.Cut(host, ".")
			}
		}
	}
}

// Attrs are an item's attributes, such as its genres or its price.
type Attrs map[string]Values

// Values are the values of one attribute. A number is held as its text.
//
// In JSON they are a string, number or boolean, or a list of those. A lone
// number is written as a number, and all else as a list of strings.
type Values []string

// MarshalJSON implements [json.Marshaler].
func (v Values) MarshalJSON() ([]byte, error) {
	if len(v) == 1 && isPlainNumber(v[0]) {
		return []byte(v[0]), nil
	}
	return json.Marshal([]string(v))
}

// isPlainNumber reports whether text survives a trip through a float64, as
// "12.5" does and "007" does not.
func isPlainNumber(text string) bool {
	x, err := strconv.ParseFloat(text, 64)
	return err == nil && isFinite(x) && strconv.FormatFloat(x, 'f', -1, 64) == text
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// UnmarshalJSON implements [json.Unmarshaler].
func (v *Values) UnmarshalJSON(data []byte) error {
	list := []json.RawMessage{data}
	if data[0] == '[' {
		list = nil
		if err := json.Unmarshal(data, &list); err != nil {
			return err
		}
	}
	*v = nil
	for _, raw := range list {
		switch raw[0] {
		case 'n': // null
		case '[', '{':
			return Errorf(ErrInvalid, "an attribute holds text, numbers or a list of them, not %.40s", raw)
		case '"':
			var text string
			if err := json.Unmarshal(raw, &text); err != nil {
				return err
			}
			*v = append(*v, text)
		default:
			*v = append(*v, string(raw))
		}
	}
	return nil
}
