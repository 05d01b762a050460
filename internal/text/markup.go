package text

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// isolateMarkup escapes each "<" that is only text, since an HTML tokenizer would
// take most of them for tags. It reports false if s has no markup at all.
func isolateMarkup(s string) (string, bool) {
	finder := markupFinder{text: s}
	var escaped strings.Builder
	done := 0
	for i := indexFrom(s, 0, '<'); i >= 0; {
		size := finder.sizeAt(i)
		if size > 0 {
			if done == 0 {
				escaped.Grow(len(s))
			}
			escaped.WriteString(strings.ReplaceAll(s[done:i], "<", "&lt;"))
			escaped.WriteString(s[i : i+size])
			done = i + size
		}
		i = indexFrom(s, max(done, i+1), '<')
	}
	if done == 0 {
		return "", false
	}
	escaped.WriteString(strings.ReplaceAll(s[done:], "<", "&lt;"))
	return escaped.String(), true
}

// A markupFinder tells the markup of a text from what only looks like it.
type markupFinder struct {
	text string
	// These are filled in by survey, which most plain text never needs.
	lastEndTag     map[atom.Atom]int
	lastCommentEnd int
}

// sizeAt returns the length of the markup that the "<" at i opens, or 0. Of a
// comment, it counts only the opening.
func (f *markupFinder) sizeAt(i int) int {
	s := f.text[i:]
	if strings.HasPrefix(s, "<!--") {
		if f.survey(); f.lastCommentEnd > i {
			return len("<!--")
		}
		return 0
	}
	if hasPrefixFold(s, "<!doctype ") || strings.HasPrefix(s, "<?xml ") {
		return tagSize(s)
	}
	rest, isEnd := strings.CutPrefix(s[1:], "/")
	element, name := elementAt(rest)
	if element == 0 {
		return 0
	}
	size := tagSize(s)
	if size == 0 || isEnd || f.isStartTag(i, element, name, s[1+len(name):size-1]) {
		return size
	}
	return 0
}

// isStartTag looks for a sign that an element's name in angle brackets is meant
// as HTML, unlike the ticker "<A>" or the middle of "a<b and c>d".
func (f *markupFinder) isStartTag(at int, element atom.Atom, name, attributes string) bool {
	if f.survey(); f.lastEndTag[element] > at {
		return true
	}
	role := roleOf(element)
	if role == hidden || element == atom.Title || element == atom.Textarea {
		return false
	}
	if attributes = strings.Trim(attributes, spaces+"/"); attributes != "" {
		equals := strings.IndexByte(attributes, '=')
		return equals > 0 && (isVoid(element) || !strings.ContainsAny(strings.TrimSpace(attributes[:equals]), spaces))
	}
	lowerCase, amongTags := name == element.String(), len(f.lastEndTag) > 0
	if role == block || isVoid(element) {
		return lowerCase || amongTags || element == atom.Br || element == atom.Hr
	}
	return lowerCase && amongTags
}

func (f *markupFinder) survey() {
	if f.lastEndTag != nil {
		return
	}
	f.lastEndTag, f.lastCommentEnd = map[atom.Atom]int{}, strings.LastIndex(f.text, "-->")
	for i := indexFrom(f.text, 0, '<'); i >= 0; i = indexFrom(f.text, i+1, '<') {
		if rest, ok := strings.CutPrefix(f.text[i:], "</"); ok {
			if element, _ := elementAt(rest); element != 0 && tagSize(f.text[i:]) > 0 {
				f.lastEndTag[element] = i
			}
		}
	}
}

const spaces = " \t\n\f\r"

// elementAt returns the element that s begins by naming, or 0, and the name as written.
func elementAt(s string) (atom.Atom, string) {
	var lower [len("blockquote")]byte
	n := 0
	for ; n < min(len(s), len(lower)) && (isLetter(s[n]) || isDigit(s[n])); n++ {
		lower[n] = s[n] | 0x20
	}
	element := atom.Lookup(lower[:n])
	if roleOf(element) == unknown || n == len(s) || strings.IndexByte(spaces+"/>", s[n]) < 0 {
		return 0, ""
	}
	return element, s[:n]
}

// tagSize returns the length of the tag that s begins with, or 0 if another
// begins before it ends.
func tagSize(s string) int {
	// Each "<" in quotes may be tried as a tag in turn, so a limit keeps time linear.
	const maxQuotedBrackets = 32
	var quote, previous byte
	for i, brackets := 1, 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '<':
			if brackets++; quote == 0 || brackets > maxQuotedBrackets {
				return 0
			}
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '>':
			return i + 1
		case previous == '=' && (c == '"' || c == '\''):
			quote, previous = c, c
		case c > ' ':
			previous = c
		}
	}
	return 0
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}
