package numeral_test

import (
	"testing"

	"github.com/palate/palate/internal/numeral"
)

func TestAmount(t *testing.T) {
	for written, want := range map[string]float64{
		"12.5": 12.5, "$1,550.00": 1550, "93,99 €": 93.99, "1.550,00": 1550, "1,234": 1234, "1.234": 1.234, "1 200": 1200, "-3%": -3, "1e3": 1000, "−$5": -5,
	} {
		if got, ok := numeral.Amount(written); !ok || got != want {
			t.Errorf("%s: got %v, %v", written, got, ok)
		}
	}
	for _, written := range []string{"", "$", "NaN", "0x10", "1,2,3", "12 kg", "2020-01-01"} {
		if got, ok := numeral.Amount(written); ok {
			t.Errorf("%s: got %v", written, got)
		}
	}
}
