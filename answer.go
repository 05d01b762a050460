package palate

// A List is the best items for one person or visitor, best first.
type List struct {
	User  string           `json:"user,omitempty"`
	Items []Recommendation `json:"items"`
	// Stranger is set if nothing is known of the person, so that the list is
	// what is trending.
	Stranger bool `json:"stranger,omitempty"`
	// Notes point out what may be a slip in the request, such as an attribute that no item has.
	Notes []string `json:"notes,omitempty"`
	// Unknown has the ids in the request that are not items of the store.
	Unknown []string `json:"unknown,omitempty"`
}

// A Recommendation is an item on a list. Scores can be compared within one list.
type Recommendation struct {
	ID     string  `json:"id"`
	Title  string  `json:"title"` // the id, for an item that has no title
	Score  float64 `json:"score"`
	Reason string  `json:"reason,omitempty"` // such as "because you liked Alien and Blade Runner"
}

// An Explanation takes an item's score apart, or says why the item has none.
type Explanation struct {
	Recommendation
	Parts    []Part    `json:"parts,omitempty"`    // largest first; their amounts add up to the score
	Levels   []Level   `json:"levels,omitempty"`   // if the score comes from the scorer bayes
	Verdicts []Verdict `json:"verdicts,omitempty"` // of the person's interests
	Excluded string    `json:"excluded,omitempty"` // why the item is on none of the person's lists
	Stranger bool      `json:"stranger,omitempty"` // as in [List]
}

// A Part is one term of a score.
type Part struct {
	Scorer string  `json:"scorer"`
	Text   string  `json:"text"`           // such as "goes with Alien, which you liked"
	Item   string  `json:"item,omitempty"` // the id of the past item that it comes from
	Amount float64 `json:"amount"`
}

// A Level is a rating that a person might give an item.
type Level struct {
	Rating      float64 `json:"rating"`
	Probability float64 `json:"probability"`
}

// A Delivery is a new item that a person would want.
type Delivery struct {
	User     string `json:"user"`
	Interest string `json:"interest,omitempty"` // the name of the one that it fits best
	Recommendation
}

// A Pair is a person and an item.
type Pair struct {
	User string `json:"user"`
	Item string `json:"item"`
}
