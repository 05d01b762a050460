package sift

import (
	"fmt"
	"slices"
	"strings"

	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/index"
)

// Notes points out the inputs about attributes that no stored item satisfies. They
// may be slips, but are no errors: such items may yet come.
func Notes(x *index.Index, inputs []interest.Input) (notes []string) {
	const mostNotes, mostNamed = 5, 12
	for k := range inputs {
		in := &inputs[k]
		if in.Kind != interest.Value && in.Kind != interest.Comparison || len(notes) == mostNotes || len(Column(x, in).Index) > 0 {
			continue
		}
		note := fmt.Sprintf("No stored item has %s", in.Text)
		if names := x.Content.Attributes(); len(names) > 0 && in.Name != "id" && !slices.Contains(names, in.Name) {
			note += "; the attributes are " + strings.Join(names[:min(len(names), mostNamed)], ", ")
		}
		if note += "."; !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}
