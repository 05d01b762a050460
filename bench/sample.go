//go:build linux

package main

import (
	"math/rand/v2"
	"slices"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

// sample draws up to n different members of a pool.
func sample[T any](rng *rand.Rand, pool []T, n int) []T {
	pool = slices.Clone(pool)
	rng.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	return pool[:min(n, len(pool))]
}
