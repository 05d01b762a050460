//go:build !amd64 || purego

package linalg

func tile(depth int, a, b, c []float32, stride int) { tileGo(depth, a, b, c, stride) }

func turn(dst []float32, dstStride int, src []float32, srcStride, cols int) {
	turnGo(dst, dstStride, src, srcStride, cols)
}

func combine(dst *Block, rows []int32, weights []float32, table []float32) {
	combineGo(dst, rows, weights, table)
}

func addDots(dst []float32, blocks []Block, x *Block)      { addDotsGo(dst, blocks, x) }
func addScaled(dst []float32, factor float32, x []float32) { addScaledGo(dst, factor, x) }
func multiply(dst, x []float32)                            { multiplyGo(dst, x) }
func raise(dst, x []float32)                               { raiseGo(dst, x) }
func abs(dst, x []float32)                                 { absGo(dst, x) }
func dot(x, y []float32) float32                           { return dotGo(x, y) }
func skipBelow(x []float32, least float32) int             { return skipBelowGo(x, least) }
