package text_test

import (
	"fmt"

	"github.com/palate/palate/internal/text"
)

func Example() {
	for token := range text.Tokens(text.Plain("<h1>The <b>Caf</b>&eacute;’s rates</h1>C++手机")) {
		fmt.Println(token.Text, text.Term(token.Text), token.Follows, text.IsStop(token.Text))
	}
	// Output:
	// The the false true
	// Café’s cafe true false
	// rates rate true false
	// C++ c++ false false
	// 手 手 true false
	// 机 机 true false
}
