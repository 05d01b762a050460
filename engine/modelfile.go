package engine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/rank"
)

// modelVersion labels model files. Raise it with any change to what the index or
// a scorer saves, or to what that means. Older files are then rebuilt.
const modelVersion = "palate model 3"

// A modelFile is the path at which a store's blend and index are cached. It is
// empty for a store in memory, which caches nothing.
type modelFile string

func modelFileOf(store string) (modelFile, error) {
	if store == InMemory {
		return "", nil
	}
	// A store has one model however it is reached, or forgetting would miss the others.
	path, err := filepath.EvalSymlinks(store)
	if err != nil {
		return "", err
	}
	path, err = filepath.Abs(path + ".model")
	return modelFile(path), err
}

func transferOf(b *rank.Blend) func(*codec.Codec) {
	return func(c *codec.Codec) {
		c.Label(modelVersion)
		b.Transfer(c)
	}
}

// load returns nil if the file is missing, damaged or from another version.
func (f modelFile) load() *rank.Blend {
	image, err := codec.ReadFile(string(f))
	b := new(rank.Blend)
	if err != nil || codec.Load(image, transferOf(b)) != nil {
		return nil
	}
	return b
}

// save replaces the file in one step. It does not sync: the checksum finds what
// a power cut leaves.
func (f modelFile) save(b *rank.Blend) error {
	if f == "" {
		return nil
	}
	_ = f.removeDrafts(time.Hour) // left by a process that was killed
	draft, err := os.CreateTemp(filepath.Dir(string(f)), f.draftPrefix())
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(codec.Save(draft, transferOf(b)), draft.Close()); err != nil {
		return err
	}
	// The draft is gone if someone was forgotten meanwhile.
	return unlessGone(os.Rename(draft.Name(), string(f)))
}

func (f modelFile) draftPrefix() string { return filepath.Base(string(f)) + "-draft-" }

// removeDrafts removes the unfinished files that have lain still for some time.
func (f modelFile) removeDrafts(still time.Duration) error {
	if f == "" {
		return nil
	}
	folder := filepath.Dir(string(f))
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), f.draftPrefix()) {
			continue
		}
		if info, gone := entry.Info(); gone == nil && time.Since(info.ModTime()) >= still {
			err = errors.Join(err, unlessGone(os.Remove(filepath.Join(folder, entry.Name()))))
		}
	}
	return err
}

func (f modelFile) remove() error { return unlessGone(os.Remove(string(f))) }

func unlessGone(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
