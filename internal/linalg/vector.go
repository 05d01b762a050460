package linalg

import "math"

// AddScaled adds factor times x to the first len(x) values of dst.
func AddScaled(dst []float32, factor float32, x []float32) { addScaled(dst[:len(x)], factor, x) }

// Scale multiplies x by factor.
func Scale(x []float32, factor float32) {
	for i := range x {
		x[i] *= factor
	}
}

// Multiply multiplies the first len(x) values of dst by those of x.
func Multiply(dst, x []float32) { multiply(dst[:len(x)], x) }

// Dot returns the inner product of two vectors of one length.
func Dot(x, y []float32) float32 { return dot(x, y) }

// Sum adds up x, in order and in float64.
func Sum(x []float32) float32 {
	var sum float64
	for _, value := range x {
		sum += float64(value)
	}
	return float32(sum)
}

// Norm returns the Euclidean length of x.
func Norm(x []float32) float32 { return Sqrt(dot(x, x)) }

// Normalise scales x to a length of 1, unless it is all zero, and returns the
// length that it had.
func Normalise(x []float32) float32 {
	length := Norm(x)
	if length > 0 {
		Scale(x, 1/length)
	}
	return length
}

// AddDots adds to each of the first len(blocks) values of dst the inner product
// of its block with x.
func AddDots(dst []float32, blocks []Block, x *Block) { addDots(dst[:len(blocks)], blocks, x) }

// Sqrt returns the square root of x.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Resize returns n values, in the memory of s if it is large enough. They are
// not cleared.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// Extend pads s with zeros to at least n values.
func Extend[T any](s []T, n int) []T {
	return append(s, make([]T, max(0, n-len(s)))...)
}
