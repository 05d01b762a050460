package palate

// An Evaluation says how well a store's models do on events that neither their
// training nor their tuning saw.
type Evaluation struct {
	N       int `json:"n"`       // the length of the lists
	People  int `json:"people"`  // how many had a wanted item held out
	Ratings int `json:"ratings"` // how many were held out
	// NewPeople is how many wanted an item that is taken as new.
	NewPeople int       `json:"new_people"`
	Models    []Quality `json:"models"` // popularity, each scorer, then the blend
}

// A Quality is how well one model does.
type Quality struct {
	Model string       `json:"model"`
	Lists *ListQuality `json:"lists,omitempty"` // nil if it does not rank
	// New measures lists drawn only from items without events. For popularity,
	// which knows nothing of them, it is what chance gives.
	New *ListQuality `json:"new,omitempty"`
	// Short measures lists made from only each person's three latest likes.
	Short *ListQuality `json:"short,omitempty"`
	RMSE  *float64     `json:"rmse,omitempty"` // nil if it does not predict ratings
}

// A ListQuality measures lists. Each figure runs from 0 to 1, and all but
// Coverage are means over people.
type ListQuality struct {
	NDCG      float64 `json:"ndcg"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
	Coverage  float64 `json:"coverage"` // the share of all items that are on some list
}
