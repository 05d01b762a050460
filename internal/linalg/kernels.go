package linalg

// The plain Go twins of the assembly kernels. They define what each one does.

// A tile is the block of a product that is summed in registers. It is made of
// two panels of each factor; a panel holds its rows interleaved, so that the
// kernel reads memory in order.
const (
	panelRows = 6
	panelCols = 16
	tileRows  = 2 * panelRows
	tileCols  = 2 * panelCols
)

// Lanes is the width of the dense matrices that [Sparse.MulLanes] works on: one
// row fits in four registers.
const Lanes = 32

// A Block is one row of such a matrix.
type Block = [Lanes]float32

// tileGo adds the product of two packed panels of a and two of b to the tile
// that starts at c[0].
func tileGo(depth int, a, b, c []float32, stride int) {
	for i := range tileRows {
		row := a[i/panelRows*panelRows*depth+i%panelRows:]
		for j := 0; j < tileCols; j += 8 {
			cols := b[j/panelCols*panelCols*depth+j%panelCols:]
			var s0, s1, s2, s3, s4, s5, s6, s7 float32
			for k := range depth {
				x, y := row[k*panelRows], (*[8]float32)(cols[k*panelCols:])
				s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
				s4, s5, s6, s7 = s4+x*y[4], s5+x*y[5], s6+x*y[6], s7+x*y[7]
			}
			for n, sum := range [...]float32{s0, s1, s2, s3, s4, s5, s6, s7} {
				c[i*stride+j+n] += sum
			}
		}
	}
}

// A turn transposes a band of this many rows, this many columns at a time.
const (
	turnRows = 8
	turnCols = 2
)

// turnGo sets a band of dst, cols wide, to the transpose of the start of src.
func turnGo(dst []float32, dstStride int, src []float32, srcStride, cols int) {
	for j := range cols {
		for i, value := range src[j*srcStride:][:turnRows] {
			dst[i*dstStride+j] = value
		}
	}
}

// combineGo sets dst to the weighted sum of some rows of table, which is Lanes wide.
func combineGo(dst *Block, rows []int32, weights []float32, table []float32) {
	clear(dst[:])
	for n, row := range rows {
		addScaledGo(dst[:], weights[n], table[int(row)*Lanes:])
	}
}

func addDotsGo(dst []float32, blocks []Block, x *Block) {
	for n := range blocks {
		dst[n] += dotGo(blocks[n][:], x[:])
	}
}

func addScaledGo(dst []float32, factor float32, x []float32) {
	for i, v := range x[:len(dst)] {
		dst[i] += factor * v
	}
}

func multiplyGo(dst, x []float32) {
	for i, v := range x[:len(dst)] {
		dst[i] *= v
	}
}

func raiseGo(dst, x []float32) {
	for i, v := range x[:len(dst)] {
		dst[i] = max(dst[i], v)
	}
}

func absGo(dst, x []float32) {
	for i, v := range x[:len(dst)] {
		dst[i] = max(v, -v)
	}
}

func dotGo(x, y []float32) float32 {
	var sum float32
	for i, v := range y[:len(x)] {
		sum += x[i] * v
	}
	return sum
}

// skipBelowGo returns the length of the longest prefix of x that is all below least.
func skipBelowGo(x []float32, least float32) int {
	for i, v := range x {
		if v >= least {
			return i
		}
	}
	return len(x)
}
