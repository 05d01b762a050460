package interest

import (
	"slices"
	"strings"
)

// WithInterest returns the profile with the interest of that name set to query,
// which may use the profile's patterns. An interest that is there already has its
// expression and threshold replaced where they stand, and a new one is added at
// the end. An empty name calls the interest by its expression.
//
// The query is written on one line, without comments. An error in it is an
// [*Error] that points into the query.
func (p *Profile) WithInterest(name, query string) (*Profile, error) {
	parser := newParser(query, p.options)
	d := parser.query()
	if parser.finish(d, p.patterns); parser.err != nil {
		return nil, parser.err
	}
	query = parser.oneLine(d.span)
	if again := newParser(query, p.options); !sameTerms(d, again.query()) || again.err != nil {
		query = d.network.print(true) // two stray apostrophes met on the one line
	}
	whole := interestKeyword + " = " + query
	if name = strings.TrimSpace(strings.ToValidUTF8(name, "\ufffd")); name == "" {
		name = parser.oneLine(span{d.start, d.bodyEnd})
	} else {
		whole = interestKeyword + " " + Quote(name) + " = " + query
	}

	e := editor{text: p.text}
	switch old, ok := p.bySubject()[subject{keyword: interestKeyword, name: fold(name)}]; {
	case !ok:
		e.addLines(whole)
	case old.named && indentAt(p.text, old.draft.start) > old.indent:
		e.replace(old.draft.span, query)
	default: // it needs its name written, or the query could be taken for a statement
		e.replace(old.span, whole)
	}
	return ParseProfile(e.String(), p.options)
}

// Merge returns the profile with more statements in it, which may use its patterns.
// Each replaces the one about the same interest, pattern, feature or attribute where it
// stands, and the rest are added at the end with their comments. Merging the same
// ones again changes nothing.
func (p *Profile) Merge(statements string) (*Profile, error) {
	other, err := parseProfile(statements, p.options, p.patterns)
	if err != nil {
		return nil, err
	}
	e := editor{text: p.text}
	ours, theirs := p.bySubject(), other.bySubject()
	for _, old := range p.statements {
		switch s, ok := theirs[old.subject]; {
		case !ok || old.subject.keyword == muteKeyword:
		case s.indent == old.indent:
			e.replace(old.span, other.text[s.start:s.end])
		default: // whether its later lines run on depends on their indentation
			e.replace(old.span, s.oneLine)
		}
	}
	from := len(other.text) - len(strings.TrimPrefix(other.text, byteOrderMark))
	for _, s := range other.statements {
		to := min(lineEnd(other.text, s.end)+1, len(other.text))
		if _, ok := ours[s.subject]; !ok {
			e.addLines(other.text[from:to])
		}
		from = to
	}
	if closing := other.text[from:]; !strings.Contains(e.String(), strings.TrimSpace(closing)) {
		e.addLines(closing)
	}
	return ParseProfile(e.String(), p.options)
}

func sameTerms(a, b draft) bool { return slices.Equal(a.network.labels, b.network.labels) }

func (p *Profile) bySubject() map[subject]*statement {
	statements := make(map[subject]*statement, len(p.statements))
	for i := range p.statements {
		statements[p.statements[i].subject] = &p.statements[i]
	}
	return statements
}

// An editor changes a text from its start to its end.
type editor struct {
	text   string
	done   int // how much of the text is dealt with
	edited []byte
}

func (e *editor) keepUntil(offset int) {
	e.edited, e.done = append(e.edited, e.text[e.done:offset]...), offset
}

func (e *editor) replace(old span, with string) {
	if e.text[old.start:old.end] == with {
		return
	}
	e.keepUntil(old.start)
	e.edited, e.done = append(e.edited, with...), old.end
	if sizeOf('#', e.text[old.end:]) > 0 {
		e.edited = append(e.edited, ' ') // or the comment would join the last word
	}
}

// addLines adds whole lines at the end.
func (e *editor) addLines(lines string) {
	e.keepUntil(len(e.text))
	e.endLine()
	e.edited = append(e.edited, lines...)
	e.endLine()
}

// endLine ends an unfinished line as the text ends its first.
func (e *editor) endLine() {
	if len(e.edited) == 0 || e.edited[len(e.edited)-1] == '\n' {
		return
	}
	if strings.HasSuffix(e.text[:lineEnd(e.text, 0)], "\r") {
		e.edited = append(e.edited, '\r')
	}
	e.edited = append(e.edited, '\n')
}

func (e *editor) String() string { return string(e.edited) + e.text[e.done:] }
