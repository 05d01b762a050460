package interest

import (
	"fmt"
	"strings"
)

// A Profile is what one person wrote about their tastes. Its methods return new
// profiles, and the zero Profile is an empty one.
type Profile struct {
	Interests, Mutes []Rule
	Likes            []Like
	Weights          []Weight

	text       string
	options    Options
	statements []statement
	patterns   patterns
}

// A Rule is an interest or a mute.
type Rule struct {
	// Name is that of an interest. One written without a name is called by its
	// Expression, on one line.
	Name       string
	Line       int
	Source     string // the statement as written, without comments
	Expression string // as written, without comments or "above X"
	*Network
}

// A Like is a like or dislike of one feature.
type Like struct {
	Line   int
	Source string
	Input  Input   // Words, Value or Comparison
	Degree float64 // from −0.5 to 0.5; a dislike is negative
}

// A Weight says how much the features of one attribute matter.
type Weight struct {
	Line      int
	Attribute string  // folded
	Degree    float64 // from 0 to 1
}

// ParseProfile reads a profile. Any error is an [*Error].
func ParseProfile(text string, o Options) (*Profile, error) { return parseProfile(text, o, nil) }

// parseProfile lets the text use some patterns that it does not define.
func parseProfile(text string, o Options, inherited patterns) (*Profile, error) {
	p := profileParser{
		parser:  newParser(text, o),
		profile: &Profile{text: text, options: o, patterns: patterns{}},
		lines:   map[subject]int{},
	}
	line, counted := 1, 0
	for start := skipBlank(text, 0); start < len(text) && p.err == nil; start = skipBlank(text, p.token.end) {
		line += strings.Count(text[counted:start], "\n")
		counted = start
		p.statement(start, line)
	}
	for name, d := range inherited {
		if _, own := p.profile.patterns[name]; !own {
			p.profile.patterns[name] = d
		}
	}
	if p.link(); p.err != nil {
		return nil, p.err
	}
	return p.profile, nil
}

// String returns exactly the text that was parsed.
func (p *Profile) String() string { return p.text }

// A statement is where one statement lies in the text, and what it is about.
type statement struct {
	span
	subject subject
	indent  int
	oneLine string
	draft   draft // of an interest, mute or pattern
	named   bool  // an interest's name is written out
}

// A subject is equal for statements that would contradict or repeat each other.
type subject struct {
	keyword string
	name    string
	feature inputKey
}

type profileParser struct {
	parser
	profile *Profile
	lines   map[subject]int // where each was first stated
}

// statement reads the statement at start, and adds it to the profile.
func (p *profileParser) statement(start, line int) {
	p.layout = layout{inProfile: true, indent: indentAt(p.source, start)}
	p.token = token{span: span{start, start}}
	p.advance()
	first := p.token
	s := statement{subject: subject{keyword: fold(p.text(first.span))}, indent: p.indent}
	switch s.subject.keyword {
	case interestKeyword:
		p.interest(&s, first.start, line)
	case muteKeyword:
		p.mute(&s, first.start, line)
	case patternKeyword:
		p.pattern(&s)
	case likeKeyword, dislikeKeyword:
		p.like(&s, first.start, line)
	case weightKeyword:
		p.weight(&s, line)
	default:
		p.fail(start, cite(p.text(first.span))+" does not begin a statement", didYouMean("", s.subject.keyword, statementKeywords(),
			"begin with interest, mute, like, dislike, weight or pattern, or with AND or OR to go on from the last line"))
	}
	if p.err != nil {
		return
	}
	s.span = span{start, p.token.end}
	s.oneLine = p.oneLine(s.span)
	if earlier, ok := p.lines[s.subject]; ok && s.subject.keyword != muteKeyword {
		p.fail(start, fmt.Sprintf("line %d already has %s", earlier, s.subject), "change or remove one of them")
	}
	p.lines[s.subject] = line
	p.profile.statements = append(p.profile.statements, s)
}

func (s subject) String() string {
	switch s.keyword {
	case likeKeyword:
		return "a like or dislike of this"
	case weightKeyword:
		return "a weight for " + cite(s.name)
	}
	return "the " + s.keyword + " " + cite(s.name)
}

// link fills in the patterns, once all are known.
func (p *profileParser) link() {
	defined, cleared := p.profile.patterns, map[string]bool{}
	for _, s := range p.profile.statements {
		p.checkUses(s.draft, defined)
	}
	for _, s := range p.profile.statements {
		if s.subject.keyword == patternKeyword {
			p.checkCycles(s.draft, defined, []string{s.subject.name}, cleared)
		}
	}
	interests, mutes := p.profile.Interests, p.profile.Mutes
	for _, s := range p.profile.statements {
		switch s.subject.keyword {
		case interestKeyword:
			interests[0].Network, interests = p.finish(s.draft, defined), interests[1:]
		case muteKeyword:
			mutes[0].Network, mutes = p.finish(s.draft, defined), mutes[1:]
		}
	}
}
