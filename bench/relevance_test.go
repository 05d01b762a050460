//go:build linux

package main

import (
	"math"
	"strings"
	"testing"
)

func TestRelevanceOfWorkedExamples(t *testing.T) {
	wanted := relevance{"ann": {"a": true, "b": true, "c": true}, "bob": {"a": true}}
	for _, c := range []struct {
		name, rows                 string
		precision, utility, recall float64
	}{
		{"nothing but a header", "user,item", 0, 1.0 / 3, 0},
		{"all that is wanted", "ann,a bob,a ann,c ann,b", 1, 1, 1},
		// Ann's utility is 3 of 6, which scales to 2/3, and Bob's 0 scales to 1/3.
		{"hits at places 1 and 3", "ann,a ann,x ann,b", (1 + 2.0/3) / 3 / 2, 0.5, 1.0 / 3},
		// Bob's utility is -2 of 2, which is below the floor.
		{"a flood", "bob,w bob,x bob,y bob,z bob,a", 0.2 / 2, 1.0 / 6, 0.5},
	} {
		var rows [][]string
		for row := range strings.FieldsSeq(c.rows) {
			rows = append(rows, strings.Split(row, ","))
		}
		precision, utility, recall := wanted.meanAveragePrecision(rows), wanted.scaledUtility(rows), wanted.recall(rows)
		if !(math.Abs(precision-c.precision)+math.Abs(utility-c.utility)+math.Abs(recall-c.recall) < 1e-12) {
			t.Errorf("%s: got MAP %v, T11SU %v and recall %v", c.name, precision, utility, recall)
		}
	}
}

func TestF1OfAWorkedExample(t *testing.T) {
	wanted := relevance{"ann": {"a": true, "b": true, "c": true}, "bob": {"a": true}}
	// Ann has a precision of 1/2 and a recall of 1/3, for 0.4. Bob gets nothing.
	if got := wanted.f1([][]string{{"ann", "a"}, {"ann", "x"}}); got != 0.2 {
		t.Errorf("got %v", got)
	}
}
