package format

import (
	"cmp"
	"strings"

	"github.com/palate/palate"
)

// Interests reads a file of interests.
func Interests(f palate.File) (*Reader[palate.Interest], error) {
	fields := []field{fieldUser, fieldQuery, fieldName}
	return openTable(f, schema{fields: fields, required: fields[:2]}, func(s *sheet) decoder[palate.Interest] {
		return &interestDecoder{s, ids{sheet: s}}
	})
}

type interestDecoder struct {
	*sheet
	ids ids
}

func (d *interestDecoder) decode() (palate.Interest, error) {
	// A query may be a word that stands for no value elsewhere, such as "null".
	in := palate.Interest{Name: d.value(fieldName), Query: strings.TrimSpace(d.cell(fieldQuery).Text)}
	var err, missing error
	if in.User, err = d.ids.read(fieldUser); in.Query == "" {
		missing = invalid("the query is missing")
	}
	return in, cmp.Or(err, missing)
}
