package sift

import (
	"fmt"
	"slices"
	"strings"

	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/index"
)

const mostNotes = 5

// Notes points out the inputs about attributes that no stored item satisfies. They
// may be slips, but are no errors: such items may yet come.
func Notes(x *index.Index, inputs []interest.Input) (notes []string) {
	for k := 0; k < len(inputs) && len(notes) < mostNotes; k++ {
		in := &inputs[k]
		if in.Kind != interest.Value && in.Kind != interest.Comparison || len(Column(x, in).Index) > 0 {
			continue
		}
		if note := "No stored item has " + in.Text + unknownAttribute(x, in.Name) + "."; !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

// unknownAttribute returns "" for one that is known.
func unknownAttribute(x *index.Index, name string) string {
	const mostNamed = 12
	names := x.Content.Attributes()
	switch {
	case name == "url" || name == "link":
		return "; write site:example.org"
	case len(names) == 0 || slices.Contains(names, name) || slices.Contains([]string{"id", "published", "minutes", "site"}, name):
		return ""
	}
	return "; the attributes are " + strings.Join(names[:min(len(names), mostNamed)], ", ")
}

// ProfileNotes are the [Notes] on a profile's inputs, and on its statements that
// no stored item is touched by.
func ProfileNotes(x *index.Index, p *interest.Profile) (notes []string) {
	idle := func(line int, inputs []interest.Input, touches func() bool) {
		if len(notes) >= mostNotes {
			return
		}
		if own := Notes(x, inputs); len(own) > 0 {
			notes = append(notes, own...)
		} else if !touches() {
			notes = append(notes, fmt.Sprintf("Line %d matches no stored item.", line))
		}
	}
	for _, rule := range slices.Concat(p.Mutes, p.Interests) {
		idle(rule.Line, rule.Inputs(), func() bool {
			return UsesScorers(rule.Network) || len(NewTable(x, rule.Network, nil).Passing(rule.Network)) > 0
		})
	}
	for _, like := range p.Likes {
		idle(like.Line, []interest.Input{like.Input}, func() bool { return len(Column(x, &like.Input).Index) > 0 })
	}
	for _, w := range p.Weights {
		if unknown := unknownAttribute(x, w.Attribute); unknown != "" && len(notes) < mostNotes {
			notes = append(notes, "No stored item has the attribute "+w.Attribute+unknown+".")
		}
	}
	return notes
}
