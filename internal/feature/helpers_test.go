package feature

import (
	"bytes"
	"cmp"
	"errors"
	"strings"
	"testing"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/codec"
)

func batchOf(items ...palate.Item) *Batch {
	b := new(Batch)
	for n := range items {
		b.Add(&items[n])
	}
	return b
}

func catalogueOf(items ...palate.Item) *Catalogue {
	return NewCatalogue(batchOf(items...), upTo(len(items)))
}

func texts(all ...string) (items []palate.Item) {
	for _, text := range all {
		items = append(items, palate.Item{Text: text})
	}
	return items
}

// weights returns an item's vector by the forms of its features.
func weights(c *Catalogue, s *Shelf, item int32) map[string]float32 {
	byForm, row := map[string]float32{}, s.Row(item)
	for n, feature := range row.Index {
		attribute, words := c.Words(feature)
		byForm[cmp.Or(strings.TrimSpace(attribute+" "+words), c.keys[feature])] = row.Values[n]
	}
	return byForm
}

func cosine(c *Catalogue, a, b int32) float32 {
	products := make([]float32, c.Len())
	c.AddProducts(products, c.Row(a))
	return products[b]
}

func reloaded(t *testing.T, c *Catalogue) *Catalogue {
	t.Helper()
	var image bytes.Buffer
	loaded := new(Catalogue)
	if err := errors.Join(codec.Save(&image, c.Transfer), codec.Load(image.Bytes(), loaded.Transfer)); err != nil {
		t.Fatal(err)
	}
	return loaded
}
