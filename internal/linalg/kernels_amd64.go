//go:build !purego

package linalg

import "golang.org/x/sys/cpu"

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// vectorPart is how many of n values the assembly takes. The twin does the rest.
func vectorPart(n int) int {
	if !hasAVX2() {
		return 0
	}
	return n &^ 31
}

func tile(depth int, a, b, c []float32, stride int) {
	// The assembly checks no bounds.
	_, _, _ = a[tileRows*depth-1], b[tileCols*depth-1], c[(tileRows-1)*stride+tileCols-1]
	switch {
	case cpu.X86.HasAVX512F:
		tileAVX512(depth, &a[0], &b[0], &c[0], stride)
	case hasAVX2():
		tileByQuarters(depth, a, b, c, stride)
	default:
		tileGo(depth, a, b, c, stride)
	}
}

// tileByQuarters serves AVX2, whose 16 registers hold a quarter of a tile.
func tileByQuarters(depth int, a, b, c []float32, stride int) {
	for j := 0; j < tileCols; j += panelCols {
		for i := 0; i < tileRows; i += panelRows {
			quarterAVX2(depth, &a[i*depth], &b[j*depth], &c[i*stride+j], stride)
		}
	}
}

func turn(dst []float32, dstStride int, src []float32, srcStride, cols int) {
	if !hasAVX2() {
		turnGo(dst, dstStride, src, srcStride, cols)
		return
	}
	_, _ = dst[(turnRows-1)*dstStride+cols-1], src[(cols-1)*srcStride+turnRows-1]
	turnAVX2(&dst[0], dstStride, &src[0], srcStride, cols)
}

// combine trusts that every row is in the table.
func combine(dst *Block, rows []int32, weights []float32, table []float32) {
	if hasAVX2() {
		combineAVX2(dst, rows, weights[:len(rows)], table)
	} else {
		combineGo(dst, rows, weights, table)
	}
}

func addDots(dst []float32, blocks []Block, x *Block) {
	n := vectorPart(len(blocks))
	if n > 0 {
		addDotsAVX2(dst[:n], blocks[:n], x)
	}
	addDotsGo(dst[n:], blocks[n:], x)
}

func addScaled(dst []float32, factor float32, x []float32) {
	n := vectorPart(len(dst))
	if n > 0 {
		addScaledAVX2(dst[:n], x[:n], factor)
	}
	addScaledGo(dst[n:], factor, x[n:])
}

func multiply(dst, x []float32) {
	n := vectorPart(len(dst))
	if n > 0 {
		multiplyAVX2(dst[:n], x[:n])
	}
	multiplyGo(dst[n:], x[n:])
}

func raise(dst, x []float32) {
	n := vectorPart(len(dst))
	if n > 0 {
		raiseAVX2(dst[:n], x[:n])
	}
	raiseGo(dst[n:], x[n:])
}

func abs(dst, x []float32) {
	n := vectorPart(len(dst))
	if n > 0 {
		absAVX2(dst[:n], x[:n])
	}
	absGo(dst[n:], x[n:])
}

func dot(x, y []float32) (sum float32) {
	n := vectorPart(len(x))
	if n > 0 {
		sum = dotAVX2(x[:n], y[:n])
	}
	return sum + dotGo(x[n:], y[n:])
}

func skipBelow(x []float32, least float32) int {
	n := vectorPart(len(x))
	if n > 0 {
		if skipped := skipBelowAVX2(x[:n], least); skipped < n {
			return skipped
		}
	}
	return n + skipBelowGo(x[n:], least)
}

//go:noescape
func tileAVX512(depth int, a, b, c *float32, stride int)

//go:noescape
func quarterAVX2(depth int, a, b, c *float32, stride int)

//go:noescape
func turnAVX2(dst *float32, dstStride int, src *float32, srcStride, cols int)

//go:noescape
func combineAVX2(dst *Block, rows []int32, weights []float32, table []float32)

// The vector kernels take a positive multiple of 32 values.

//go:noescape
func addDotsAVX2(dst []float32, blocks []Block, x *Block)

//go:noescape
func addScaledAVX2(dst, x []float32, factor float32)

//go:noescape
func multiplyAVX2(dst, x []float32)

//go:noescape
func raiseAVX2(dst, x []float32)

//go:noescape
func absAVX2(dst, x []float32)

//go:noescape
func dotAVX2(x, y []float32) float32

//go:noescape
func skipBelowAVX2(x []float32, least float32) int
