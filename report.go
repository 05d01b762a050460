package palate

// A Status says what a store holds.
type Status struct {
	Items    int       `json:"items"` // described or known only from events, but not deleted
	Users    int       `json:"users"`
	Events   int       `json:"events"`
	Scale    Scale     `json:"scale,omitzero"`
	Training *Training `json:"training,omitempty"` // nil if there is no model yet
}

// A Report says what was understood of an imported file, and what became of its rows.
type Report struct {
	File string `json:"file"`
	Layout
	Added    int          `json:"added"`
	Changed  int          `json:"changed"`  // items that had another description
	Repeated int          `json:"repeated"` // were already there
	Skipped  int          `json:"skipped"`  // were bad
	Kinds    map[Kind]int `json:"kinds,omitempty"`
	Scale    Scale        `json:"scale,omitzero"` // of the file's ratings, if it has any
}

// A Training says what a store's models were fitted on, and how they are blended.
type Training struct {
	// Entries counts the pairs of a person and an item that the models learned
	// from, and Changed counts those that have changed since.
	Entries int `json:"entries"`
	Changed int `json:"changed"`
	// Tuned is false if the store was too small to tune on, and defaults are in use.
	Tuned   bool     `json:"tuned"`
	Ranking []Weight `json:"ranking"`
	Rating  []Weight `json:"rating,omitempty"`
}

// A Weight is a scorer's share of a blend. For ranking, that is its share of the
// scores in a sample of people's lists.
type Weight struct {
	Scorer string  `json:"scorer"`
	Share  float64 `json:"share"`
	Trust  *Trust  `json:"trust,omitempty"` // for a scorer that reads what items say
}

// A Trust is how much a scorer counts for an item, by how many people have met
// it. The greatest is 1.
type Trust struct {
	Familiar float64 `json:"familiar"` // five or more
	Rare     float64 `json:"rare"`     // one to four
	New      float64 `json:"new"`      // none
}

// Progress is how far some long work has come.
type Progress struct {
	Step        string // such as "tuning related"
	Done, Total int    // steps
}
