package engine

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/store"
)

// The files of an export. The manifest is written last, and marks it as whole.
const (
	itemsFile    = "items.jsonl"
	eventsFile   = "events.jsonl"
	profilesFile = "profiles.jsonl"
	manifestFile = "palate.json"

	exportFormat = 1
)

// A manifest has what an export holds besides its rows.
type manifest struct {
	Format   int          `json:"format"`
	Items    int          `json:"items"`
	Events   int          `json:"events"`
	Profiles int          `json:"profiles"` // revisions
	Scale    palate.Scale `json:"scale,omitzero"`
	Deleted  []string     `json:"deleted,omitempty"`
}

// Export writes all that people gave the store, from one snapshot, as JSON Lines
// in a folder, which it creates if need be. It returns [palate.ErrConflict]
// rather than replace a file.
func (e *Engine) Export(ctx context.Context, folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	out := exporter{folder: folder}
	err := e.store.Read(ctx, func(r *store.Reader) error { return out.export(ctx, r) })
	if err != nil {
		for _, path := range out.created {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}

type exporter struct {
	folder  string
	created []string
}

func (x *exporter) export(ctx context.Context, r *store.Reader) error {
	scale, err := r.Scale(ctx)
	if err != nil {
		return err
	}
	m := manifest{Format: exportFormat, Scale: scale}
	err = x.write(itemsFile, func(out *json.Encoder) error {
		return r.Items(ctx, func(item store.Item) error {
			if item.Deleted {
				m.Deleted = append(m.Deleted, item.ID)
			}
			if !item.Described {
				return nil
			}
			m.Items++
			return out.Encode(item.Item)
		})
	})
	if err != nil {
		return err
	}
	err = x.write(eventsFile, func(out *json.Encoder) error {
		return r.Events(ctx, func(event palate.Event) error {
			m.Events++
			return out.Encode(event)
		})
	})
	if err != nil {
		return err
	}
	err = x.write(profilesFile, func(out *json.Encoder) error {
		return r.AllRevisions(ctx, func(p store.Profile) error {
			m.Profiles++
			return out.Encode(p.Profile)
		})
	})
	if err != nil {
		return err
	}
	return x.write(manifestFile, func(out *json.Encoder) error { return out.Encode(m) })
}

func (x *exporter) write(name string, fill func(*json.Encoder) error) error {
	path := filepath.Join(x.folder, name)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return palate.Errorf(palate.ErrConflict, "%s already exists; export to a new folder", path)
	} else if err != nil {
		return err
	}
	x.created = append(x.created, path)
	buffer := bufio.NewWriterSize(file, 1<<16)
	out := json.NewEncoder(buffer)
	out.SetEscapeHTML(false)
	if err = fill(out); err == nil {
		err = errors.Join(buffer.Flush(), file.Sync())
	}
	return errors.Join(err, file.Close())
}

// ImportAll stores what [Engine.Export] wrote, all or none, and reports on each
// file. In an empty store, that gives the same answers as the original did when
// it was freshly trained.
func (e *Engine) ImportAll(ctx context.Context, folder string) ([]palate.Report, error) {
	m, err := readManifest(filepath.Join(folder, manifestFile))
	if err != nil {
		return nil, err
	}
	return e.importing(ctx, ImportOptions{Scale: m.Scale}, func(im *importer) error {
		if err := im.exported(ctx, filepath.Join(folder, itemsFile), m.Items, im.items); err != nil {
			return err
		}
		for _, id := range m.Deleted {
			if err := im.DeleteItem(ctx, id); err != nil {
				return err
			}
		}
		if err := im.exported(ctx, filepath.Join(folder, eventsFile), m.Events, im.events); err != nil {
			return err
		}
		return im.exported(ctx, filepath.Join(folder, profilesFile), m.Profiles, im.revisions)
	})
}

func readManifest(path string) (m manifest, err error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, palate.Errorf(palate.ErrNotFound, "%s is missing, so the folder is not a whole export", path)
	} else if err != nil {
		return m, err
	}
	if err := json.Unmarshal(text, &m); err != nil {
		return m, palate.Errorf(palate.ErrInvalid, "%s: %w", path, err)
	}
	if m.Format != exportFormat {
		return m, palate.Errorf(palate.ErrInvalid, "%s: the export has format %d, and this release reads format %d", path, m.Format, exportFormat)
	}
	for _, id := range m.Deleted {
		if err := (&palate.Item{ID: id}).Validate(); err != nil {
			return m, fmt.Errorf("%s: %w", path, err)
		}
	}
	return m, nil
}

// exported reads one file of an export, and checks that it has all its rows.
func (im *importer) exported(ctx context.Context, path string, rows int, read func(context.Context, *fileImport) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	found := 0
	if info.Size() > 0 {
		if err := im.each(ctx, []palate.File{{Name: path, Data: file}}, read); err != nil {
			return err
		}
		report := im.reports[len(im.reports)-1]
		found = report.Added + report.Changed + report.Repeated
	}
	if found != rows {
		return palate.Errorf(palate.ErrInvalid, "%s has %d rows, but %s says %d; if you edited it, import it by itself", path, found, manifestFile, rows)
	}
	return nil
}
