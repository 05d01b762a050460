package linalg

import (
	"runtime"
	"slices"

	"github.com/palate/palate/internal/codec"
)

// A Vector is a sparse vector: Values[n] is at position Index[n].
type Vector struct {
	Index  []int32
	Values []float32
}

// Append adds a value at a position that v does not have yet.
func (v *Vector) Append(index int32, value float32) {
	v.Index, v.Values = append(v.Index, index), append(v.Values, value)
}

// Clear empties v and keeps its memory.
func (v *Vector) Clear() { v.Index, v.Values = v.Index[:0], v.Values[:0] }

// Clone returns a copy of v.
func (v Vector) Clone() Vector { return Vector{slices.Clone(v.Index), slices.Clone(v.Values)} }

// Sorted returns a copy of v in the order of its positions.
func (v Vector) Sorted() Vector {
	sorted := Vector{slices.Sorted(slices.Values(v.Index)), make([]float32, len(v.Index))}
	for n, i := range v.Index {
		place, _ := slices.BinarySearch(sorted.Index, i)
		sorted.Values[place] = v.Values[n]
	}
	return sorted
}

// AddTo adds factor times v to a dense vector.
func (v Vector) AddTo(dst []float32, factor float32) {
	values := v.Values[:len(v.Index)]
	for n, i := range v.Index {
		dst[i] += factor * values[n]
	}
}

// Dot returns the inner product of v and a dense vector.
func (v Vector) Dot(dense []float32) float32 {
	// Two sums let each addition start before the last has ended.
	var even, odd float32
	index, values := v.Index, v.Values[:len(v.Index)]
	for n := 1; n < len(index); n += 2 {
		even += values[n-1] * dense[index[n-1]]
		odd += values[n] * dense[index[n]]
	}
	if last := len(index) - 1; last%2 == 0 {
		even += values[last] * dense[index[last]]
	}
	return even + odd
}

// A Sparse is a matrix stored as one [Vector] for each row, end to end.
type Sparse struct {
	cols   int
	ends   []int // of each row in values
	values Vector
}

// NewSparse returns a matrix with no rows yet, and room for size values.
func NewSparse(cols, size int) Sparse {
	return Sparse{cols: cols, values: Vector{make([]int32, 0, size), make([]float32, 0, size)}}
}

// Reset leaves m with no rows, and keeps its memory.
func (m *Sparse) Reset(cols int) {
	m.cols, m.ends = cols, m.ends[:0]
	m.values.Clear()
}

// Append adds a value to the row that is being built, and widens m if need be.
func (m *Sparse) Append(col int32, value float32) {
	m.cols = max(m.cols, int(col)+1)
	m.values.Append(col, value)
}

// AppendRow adds a whole row, and widens m if need be.
func (m *Sparse) AppendRow(row Vector) {
	if len(row.Index) > 0 {
		m.cols = max(m.cols, int(slices.Max(row.Index))+1)
	}
	m.values = Vector{append(m.values.Index, row.Index...), append(m.values.Values, row.Values...)}
	m.EndRow()
}

// SetPart makes m some rows of another matrix, in its own memory. Column j moves
// to numbers[j] − 1, which must be below cols, or is left out if numbers[j] is 0.
func (m *Sparse) SetPart(of *Sparse, rows, numbers []int32, cols int) {
	m.Reset(cols)
	var run [32]Vector
	for some := range slices.Chunk(rows, len(run)) {
		// Touching a run of scattered rows first lets their cache misses overlap.
		var touched float32
		for n, i := range some {
			if run[n] = of.Row(i); len(run[n].Index) > 0 {
				touched += float32(run[n].Index[0]) + run[n].Values[0]
			}
		}
		runtime.KeepAlive(touched)
		for _, row := range run[:len(some)] {
			m.appendRenumbered(row, numbers)
		}
	}
}

func (m *Sparse) appendRenumbered(row Vector, numbers []int32) {
	n, end := m.Size(), m.Size()+len(row.Index)
	index, values := slices.Grow(m.values.Index, len(row.Index))[:end], slices.Grow(m.values.Values, len(row.Index))[:end]
	for k, j := range row.Index {
		index[n], values[n] = numbers[j]-1, row.Values[k]
		n += int(uint32(-numbers[j]) >> 31) // no branch could predict this
	}
	m.values = Vector{index[:n], values[:n]}
	m.EndRow()
}

// EndRow ends the row that is being built.
func (m *Sparse) EndRow() { m.ends = append(m.ends, len(m.values.Index)) }

// Rows returns the number of rows.
func (m *Sparse) Rows() int { return len(m.ends) }

// Size returns the number of stored values.
func (m *Sparse) Size() int { return len(m.values.Index) }

// Values returns all stored values, which share the matrix's memory.
func (m *Sparse) Values() []float32 { return m.values.Values }

// Row returns row i, which shares the matrix's memory. A row outside the matrix
// is empty: that is what a model knows of an item that came after it.
func (m *Sparse) Row(i int32) Vector {
	if i < 0 || int(i) >= len(m.ends) {
		return Vector{}
	}
	start, end := 0, m.ends[i]
	if i > 0 {
		start = m.ends[i-1]
	}
	return Vector{m.values.Index[start:end], m.values.Values[start:end]}
}

// Transpose returns mᵀ, each row in the order of its positions.
func (m *Sparse) Transpose() Sparse {
	var t Sparse
	t.SetTranspose(m)
	return t
}

// SetTranspose is [Sparse.Transpose] into the memory of m.
func (m *Sparse) SetTranspose(of *Sparse) {
	// next[j] starts at the head of row j and is left at its end.
	next := Resize(m.ends, of.cols+1)
	clear(next)
	for _, j := range of.values.Index {
		next[j+1]++
	}
	for j := range of.cols {
		next[j+1] += next[j]
	}
	values := Vector{Resize(m.values.Index, of.Size()), Resize(m.values.Values, of.Size())}
	for i := range int32(of.Rows()) {
		row := of.Row(i)
		for n, j := range row.Index {
			values.Index[next[j]], values.Values[next[j]] = i, row.Values[n]
			next[j]++
		}
	}
	*m = Sparse{cols: of.Rows(), ends: next[:of.cols], values: values}
}

// GramRow adds to dst the products of row i with rows 0 to i. It needs mᵀ as
// well, with each row in order, as [Sparse.Transpose] leaves it.
func (m *Sparse) GramRow(dst []float32, i int32, transposed *Sparse) {
	row := m.Row(i)
	for n, j := range row.Index {
		column, x := transposed.Row(j), row.Values[n]
		for k, other := range column.Index {
			if other > i {
				break
			}
			dst[other] += x * column.Values[k]
		}
	}
}

// MulLanes sets dst to m·x, where x has [Lanes] columns. It reuses dst's memory.
func (m *Sparse) MulLanes(dst *Dense, x Dense) {
	if x.Rows < m.cols || x.stride != Lanes {
		panic("linalg: MulLanes needs a row of Lanes values for each column")
	}
	dst.resize(m.Rows(), Lanes)
	for i := range dst.Rows {
		row := m.Row(int32(i))
		combine((*Block)(dst.Row(i)), row.Index, row.Values, x.data)
	}
}

// Transfer saves or loads m.
func (m *Sparse) Transfer(c *codec.Codec) {
	codec.Value(c, &m.cols)
	codec.Slice(c, &m.ends)
	codec.Slice(c, &m.values.Index)
	codec.Slice(c, &m.values.Values)
}
