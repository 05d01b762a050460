package interest

// The limits on what is compiled. Past one, the error is [palate.ErrTooLarge].
const (
	// MaxBytes bounds a profile or an expression.
	MaxBytes = 512 << 10
	// MaxTermBytes bounds one word, phrase or value.
	MaxTermBytes = 1024
	// MaxDepth bounds how deeply brackets, operators and patterns nest.
	MaxDepth = 128
	// MaxNodes bounds the terms and operators of a profile or an expression. A
	// pattern counts once more for each interest or mute that uses it.
	MaxNodes = 100_000
	// MaxAskingOperands bounds the operands, over a whole profile, of the expressions
	// that ask a scorer. No index can spare any item those.
	MaxAskingOperands = 500
	// MaxAtLeast bounds the count in atleast(count, …).
	MaxAtLeast = 64
)

// Options say what the terms of the language mean. The zero value is ready to use.
type Options struct {
	Analyzer Analyzer
	Lexicon  Lexicon  // may be nil
	Scorers  []string // the names allowed after @
}

// A Lexicon knows what else a term may be taken for. It is asked at compile
// time, and the term becomes a node that takes the strongest of its parents.
// Without one, ~word is the word itself.
type Lexicon interface {
	// Related returns what resembles a word or phrase, which is given as written.
	Related(phrase string) []Relative
	// Narrower returns all the values that lie under one in a taxonomy, however
	// far down. The attribute and the value are given folded.
	Narrower(attribute, value string) []string
}

// A Relative is a word or phrase that resembles another.
type Relative struct {
	Text       string
	Similarity float64 // 0 to 1
}
