package text

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Plain returns what a reader would see of a text that may hold HTML.
//
// Blocks, line breaks and table cells are set apart by a blank line, and an image
// gives its alt text. What only looks like HTML, such as "x<y", "<IBM>" or
// "?a=1&copy=2", stays. Text with no tag or entity is returned without a copy.
func Plain(s string) string {
	if source, ok := isolateMarkup(s); ok {
		return render(source)
	}
	return decodeEntities(s)
}

// A page collects the visible text of HTML.
type page struct {
	text   strings.Builder
	hiding atom.Atom // the element whose content is being dropped, or 0
}

func render(source string) string {
	// A tokenizer clears a table of attributes at every tag. After one huge tag
	// that would take quadratic time, so we go on with a new tokenizer.
	const hugeTag = 1024
	var p page
	p.text.Grow(len(source))
	z, worn := html.NewTokenizer(strings.NewReader(source)), false
	for {
		kind := z.Next()
		raw := source[:len(z.Raw())]
		source = source[len(raw):]
		switch kind {
		case html.ErrorToken:
			p.write(decodeEntities(raw)) // a tag that never ended
			return p.text.String()
		case html.TextToken:
			p.write(decodeEntities(raw))
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			worn = worn || len(raw) > hugeTag
			if inCode := p.tag(z, kind); inCode {
				continue
			}
			z.NextIsNotRawText()
			if worn {
				z, worn = html.NewTokenizer(strings.NewReader(source)), false
			}
		}
	}
}

func (p *page) write(s string) {
	if p.hiding == 0 {
		p.text.WriteString(s)
	}
}

// tag acts on the current tag, and reports whether a script or style sheet follows.
func (p *page) tag(z *html.Tokenizer, kind html.TokenType) bool {
	name, _ := z.TagName()
	element := atom.Lookup(name)
	switch role := roleOf(element); {
	case p.hiding != 0:
		if kind == html.EndTagToken && element == p.hiding {
			p.hiding = 0
		}
	case role == hidden && kind == html.StartTagToken:
		p.hiding = element
		return element == atom.Script || element == atom.Style
	case element == atom.Img:
		p.write(" " + altText(z) + " ")
	case role == block && p.text.Len() > 0 && !strings.HasSuffix(p.text.String(), "\n\n"):
		p.write("\n\n")
	}
	return false
}

func altText(z *html.Tokenizer) string {
	for {
		key, value, more := z.TagAttr()
		if string(key) == "alt" {
			return string(value)
		}
		if !more {
			return ""
		}
	}
}

// decodeEntities decodes the entities that end in a semicolon. A browser takes
// some without one, which would spoil "?a=1&copy=2".
func decodeEntities(s string) string {
	var decoded strings.Builder
	done := 0
	for i := indexFrom(s, 0, '&'); i >= 0; i = indexFrom(s, i+1, '&') {
		end := i + 1
		for end < len(s) && (isLetter(s[end]) || isDigit(s[end]) || s[end] == '#') {
			end++
		}
		if end == len(s) || s[end] != ';' {
			continue
		}
		meaning := html.UnescapeString(s[i : end+1])
		if len(meaning) > 1 && strings.HasSuffix(meaning, ";") {
			continue // unknown, or known only in part, as "&notes;" is
		}
		decoded.Grow(len(s) - done)
		decoded.WriteString(s[done:i])
		decoded.WriteString(meaning)
		done = end + 1
	}
	if done == 0 {
		return s
	}
	decoded.WriteString(s[done:])
	return decoded.String()
}

// indexFrom returns the position of the first c at or after from, or -1.
func indexFrom(s string, from int, c byte) int {
	if n := strings.IndexByte(s[from:], c); n >= 0 {
		return from + n
	}
	return -1
}
