package linalg

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// agree fails unless two results differ only by rounding. They include guard
// values on both sides, so a stray write fails too.
func agree(t *testing.T, name string, got, want []float32) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-5, 1e-4)); diff != "" {
		t.Errorf("%s differs from its twin:\n%s", name, diff)
	}
}

const guard = 3 // values before and after; odd, so that nothing is aligned

func TestVectorKernelsAgreeWithTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	kernels := map[string][2]func(dst, x []float32){
		"multiply": {multiply, multiplyGo},
		"raise":    {raise, raiseGo},
		"abs":      {abs, absGo},
		"addScaled": {
			func(dst, x []float32) { addScaled(dst, -1.5, x) },
			func(dst, x []float32) { addScaledGo(dst, -1.5, x) },
		},
	}
	for _, n := range []int{0, 1, 7, 31, 32, 33, 64, 95, 1000} {
		x, start := randomVector(rng, n), randomVector(rng, n+2*guard)
		for name, twins := range kernels {
			got, want := slices.Clone(start), slices.Clone(start)
			twins[0](got[guard:guard+n], x)
			twins[1](want[guard:guard+n], x)
			agree(t, name, got, want)
		}
		agree(t, "dot", []float32{dot(x, start[:n])}, []float32{dotGo(x, start[:n])})
		for _, least := range append(x, float32(math.Inf(1))) {
			if got, want := skipBelow(x, least), skipBelowGo(x, least); got != want {
				t.Errorf("skipBelow of %d values: got %d, want %d", n, got, want)
			}
		}
	}
}

func testTile(t *testing.T, kernel func(depth int, a, b, c []float32, stride int)) {
	t.Helper()
	rng := rand.New(rand.NewPCG(5, 6))
	const stride = tileCols + guard
	for _, depth := range []int{1, 2, 17, maxDepth} {
		a, b := randomVector(rng, tileRows*depth), randomVector(rng, tileCols*depth)
		got := randomVector(rng, guard+tileRows*stride)
		want := slices.Clone(got)
		kernel(depth, a, b, got[guard:], stride)
		tileGo(depth, a, b, want[guard:], stride)
		agree(t, "tile", got, want)
	}
}

func TestTileAgreesWithItsTwin(t *testing.T) { testTile(t, tile) }

func TestTurnAgreesWithItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for cols := turnCols; cols <= 20; cols += turnCols {
		src, got := randomVector(rng, cols*(turnRows+1)), randomVector(rng, guard+turnRows*(cols+guard))
		want := slices.Clone(got)
		turn(got[guard:], cols+guard, src, turnRows+1, cols)
		turnGo(want[guard:], cols+guard, src, turnRows+1, cols)
		agree(t, "turn", got, want)
	}
}

func TestCombineAgreesWithItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	table := randomVector(rng, 5*Lanes)
	for _, rows := range [][]int32{nil, {4}, {0, 3, 3, 1}} {
		weights, got := randomVector(rng, len(rows)), randomVector(rng, Lanes+2*guard)
		want := slices.Clone(got)
		combine((*Block)(got[guard:]), rows, weights, table)
		combineGo((*Block)(want[guard:]), rows, weights, table)
		agree(t, "combine", got, want)
	}
}

func TestAddDotsAgreesWithItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	for _, n := range []int{0, 1, 31, 32, 70} {
		blocks, x := make([]Block, n), Block(randomVector(rng, Lanes))
		for k := range blocks {
			blocks[k] = Block(randomVector(rng, Lanes))
		}
		got := randomVector(rng, n+2*guard)
		want := slices.Clone(got)
		AddDots(got[guard:], blocks, &x)
		addDotsGo(want[guard:], blocks, &x)
		agree(t, "addDots", got, want)
	}
}
