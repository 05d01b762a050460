// Package codec saves models as images of their memory, so that loading one
// costs a read and a checksum and nothing for each value.
//
// A type describes itself once, for both directions:
//
//	func (m *Model) Transfer(c *codec.Codec) {
//		codec.Value(c, &m.settings)
//		codec.Slice(c, &m.weights)
//	}
//
// An image is a cache, not an exchange format. One from another kind of
// processor is refused like a damaged one.
package codec

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"reflect"
	"unsafe"
)

// ErrDamaged means that an image is cut short, altered, or of other types.
var ErrDamaged = errors.New("damaged image")

// Every array starts at a multiple of this, which suits any type.
const alignment = 8

// A Codec is a save or a load in progress. After an error it does nothing.
type Codec struct {
	out  *bufio.Writer // nil in a load
	rest []byte        // what a load has not reached
	err  error
}

// Save writes what transfer describes, and a checksum.
func Save(w io.Writer, transfer func(*Codec)) error {
	sum := crc32.NewIEEE()
	c := &Codec{out: bufio.NewWriterSize(io.MultiWriter(w, sum), 1<<16)}
	transfer(c)
	if err := c.out.Flush(); err != nil {
		return err
	}
	_, err := w.Write(sum.Sum(nil))
	return err
}

// Load fills in what transfer describes. The slices that it loads
// point into image, which must not change afterwards.
func Load(image []byte, transfer func(*Codec)) error {
	size := len(image) - crc32.Size
	if size < 0 || crc32.ChecksumIEEE(image[:size]) != binary.BigEndian.Uint32(image[size:]) {
		return ErrDamaged
	}
	c := &Codec{rest: image[:size]}
	transfer(c)
	if len(c.rest) > 0 {
		return ErrDamaged
	}
	return c.err
}

// Loading reports whether c is filling values in.
func (c *Codec) Loading() bool { return c.out == nil }

// Label saves a text, and makes a load fail unless it finds the same text.
func (c *Codec) Label(label string) {
	found := []byte(label)
	Slice(c, &found)
	if string(found) != label {
		c.err = ErrDamaged
	}
}

// A header comes before each array.
type header struct{ count, width uint64 }

// Slice transfers a slice of a type that holds no pointers.
func Slice[T any](c *Codec, s *[]T) {
	if c.Loading() {
		*s = readArray[T](c)
	} else {
		writeArray(c, *s)
	}
}

// Slices transfers many slices as one array.
func Slices[S ~[]T, T any](c *Codec, s *[]S) {
	lengths := make([]uint32, len(*s))
	for i, part := range *s {
		lengths[i] = uint32(len(part))
	}
	Slice(c, &lengths)
	if !c.Loading() {
		writeArray(c, *s...)
		return
	}
	all := readArray[T](c)
	*s = make([]S, len(lengths))
	for i, n := range lengths {
		if int(n) > len(all) {
			c.err = ErrDamaged
			return
		}
		(*s)[i], all = all[:n:n], all[n:]
	}
}

// Value transfers one value of a type that holds no pointers.
func Value[T any](c *Codec, v *T) {
	one := []T{*v}
	Slice(c, &one)
	switch {
	case len(one) != 1:
		c.err = ErrDamaged
	case c.Loading():
		*v = one[0]
	}
}

// Strings transfers many strings. Loaded ones are copies, so that a caller who
// keeps one does not keep the whole image.
func Strings(c *Codec, s *[]string) {
	ends := make([]uint32, len(*s))
	size := 0
	for _, text := range *s {
		size += len(text)
	}
	joined := make([]byte, 0, size)
	for i, text := range *s {
		joined = append(joined, text...)
		ends[i] = uint32(len(joined))
	}
	Slice(c, &ends)
	Slice(c, &joined)
	if !c.Loading() {
		return
	}
	all, start := string(joined), uint32(0)
	*s = make([]string, len(ends))
	for i, end := range ends {
		if end < start || int(end) > len(all) {
			c.err = ErrDamaged
			return
		}
		(*s)[i], start = all[start:end], end
	}
}

func widthOf[T any]() uint64 {
	t := reflect.TypeFor[T]()
	if !isFlat(t) {
		panic(fmt.Sprintf("codec: %v holds pointers", t))
	}
	return uint64(t.Size())
}

// writeArray leaves errors to the bufio.Writer, which keeps its first.
func writeArray[S ~[]T, T any](c *Codec, parts ...S) {
	h := header{width: widthOf[T]()}
	for _, part := range parts {
		h.count += uint64(len(part))
	}
	_, _ = c.out.Write(bytesOf([]header{h}))
	for _, part := range parts {
		_, _ = c.out.Write(bytesOf(part))
	}
	_, _ = c.out.Write(make([]byte, padding(h.count*h.width)))
}

func readArray[T any](c *Codec) []T {
	var h [1]header
	copy(bytesOf(h[:]), c.read(1, uint64(unsafe.Sizeof(h))))
	if h[0].width != widthOf[T]() {
		c.err = ErrDamaged
	}
	data := c.read(h[0].count, h[0].width)
	if len(data) == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&data[0])), h[0].count)
}

func (c *Codec) read(count, width uint64) []byte {
	if c.err != nil || count > uint64(len(c.rest)&^(alignment-1))/width {
		c.err = ErrDamaged
		return nil
	}
	size := count * width
	data := c.rest[:size]
	c.rest = c.rest[size+padding(size):]
	return data
}

func padding(size uint64) uint64 { return -size % alignment }

func bytesOf[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(*new(T))))
}

func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !isFlat(field.Type) {
				return false
			}
		}
		return true
	default:
		return t.Kind() <= reflect.Complex128
	}
}
