package palate

import (
	"cmp"
	"time"
)

// A Profile is one revision of what a person has written of their taste, in the
// language of package interest.
type Profile struct {
	User     string    `json:"user"`
	Revision int       `json:"revision"` // counts from 1; 0 if they have written nothing
	Time     time.Time `json:"time,omitzero"`
	Written  string    `json:"written"`
	// Learned is what their events say, in the same language. It is never stored.
	Learned string `json:"learned,omitempty"`
}

// Validate returns [ErrInvalid] or [ErrTooLarge] for a profile whose person, time or
// bytes cannot be stored. It does not parse it.
func (p *Profile) Validate() error {
	return cmp.Or(checkID("user", p.User), checkTime("time", p.Time), checkText("profile", p.Written))
}

// An Interest is something that a person wants to hear about.
type Interest struct {
	User  string `json:"user"`
	Name  string `json:"name,omitempty"`
	Query string `json:"query"` // an expression, which may end in "above X"
}

// Validate is as [Profile.Validate].
func (in *Interest) Validate() error {
	return cmp.Or(checkID("user", in.User), checkText("name", in.Name), checkText("query", in.Query))
}

// A Node is one step in evaluating an interest for an item.
type Node struct {
	// Text is a term, a pattern's "$name", or one of "OR", "AND", "NOT", "sum",
	// "atleast 2" and "when".
	Text string `json:"text"`
	// Strength is that of the edge that leads from this node; 1 at the root.
	Strength    float64 `json:"strength"`
	Probability float64 `json:"probability"`
	Parents     []Node  `json:"parents,omitempty"`
}

// A Verdict is what one of a person's interests makes of an item.
type Verdict struct {
	Interest  string  `json:"interest"`
	Line      int     `json:"line"`
	Learned   bool    `json:"learned,omitempty"` // the network has the strengths that their marks gave it
	Threshold float64 `json:"threshold"`
	Network   Node    `json:"network"`
}

// A Yield counts some stored items, and those of them that a person has judged.
type Yield struct {
	Items    int `json:"items"`
	Liked    int `json:"liked"`
	Disliked int `json:"disliked"`
}

// A Trial is what an interest would have delivered from the stored items.
type Trial struct {
	Interest  string           `json:"interest"`
	Written   Yield            `json:"written"`   // before learning
	Delivered Yield            `json:"delivered"` // after
	Best      []Recommendation `json:"best"`      // the surest first
}

// A Suggestion is a term to add to an interest, or to exclude from it.
type Suggestion struct {
	Interest string `json:"interest"`
	Exclude  bool   `json:"exclude"`
	Term     string `json:"term"`
	// Change is the deliveries that it would have added or dropped, after the
	// suggestions before it. Example is the title of one.
	Change  Yield  `json:"change"`
	Example string `json:"example"`
}
