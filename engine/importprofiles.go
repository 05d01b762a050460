package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/format"
	"github.com/palate/palate/internal/rank"
	"github.com/palate/palate/internal/store"
)

// ImportInterests writes the interests in some files into people's profiles, all or
// none, and reports on each file. A table has the columns user, query and perhaps
// name. An interest replaces the person's one with that name. A bad row is a
// [*palate.RowError].
func (e *Engine) ImportInterests(ctx context.Context, options ImportOptions, files ...palate.File) ([]palate.Report, error) {
	now := e.now()
	return e.importing(ctx, options, func(im *importer) error {
		return im.each(ctx, files, func(ctx context.Context, f *fileImport) error { return im.interests(ctx, f, now) })
	})
}

type interestRow struct {
	palate.Interest
	line int
}

// interests reads the whole file first, so that each person gets one revision.
func (im *importer) interests(ctx context.Context, f *fileImport, now time.Time) error {
	var users []string
	rows := map[string][]interestRow{}
	err := readBatches(f, format.Interests, itemBatch, (*palate.Interest).Validate, func(batch []palate.Interest, lines []int) error {
		for n, in := range batch {
			if rows[in.User] == nil {
				users = append(users, in.User)
			}
			rows[in.User] = append(rows[in.User], interestRow{in, lines[n]})
		}
		return nil
	})
	if err != nil {
		return err
	}
	language := rank.Language()
	for some := range slices.Chunk(users, eventBatch) {
		_, err := im.EditProfiles(ctx, some, func(_ int, p *palate.Profile) (err error) {
			p.Time = now
			p.Written, err = f.mergeInterests(p.Written, rows[p.User], language)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// mergeInterests checks each row by itself, and merges them
// all at once. One at a time into the whole profile would take quadratic time.
func (f *fileImport) mergeInterests(written string, rows []interestRow, language interest.Options) (string, error) {
	profile, err := interest.ParseProfile(written, language)
	if err != nil {
		return "", fmt.Errorf("the profile of %q: %w", rows[0].User, err)
	}
	empty, _ := interest.ParseProfile("", language) // which cannot fail
	sources, statements := map[string]string{}, map[string]string{}
	for _, rule := range profile.Interests {
		sources[rule.Name] = rule.Network.String()
	}
	var names []string
	for _, row := range rows {
		alone, err := empty.WithInterest(row.Name, row.Query)
		if err == nil {
			rule := alone.Interests[0]
			if f.note(sources, rule.Name, rule.Network.String()) {
				names, statements[rule.Name] = append(names, rule.Name), rule.Source+"\n"
			}
		} else if edited, err := profile.WithInterest(row.Name, row.Query); err == nil { // it uses a pattern
			f.note(map[string]string{row.Name: profile.String()}, row.Name, edited.String())
			profile = edited
		} else if err := f.rejectLine(row.line, err); err != nil {
			return "", err
		}
	}
	var text strings.Builder
	for _, name := range names {
		text.WriteString(statements[name])
		delete(statements, name)
	}
	others, err := interest.ParseProfile(text.String(), language)
	if err == nil {
		profile, err = profile.Merge(others)
	}
	if err != nil {
		return "", fmt.Errorf("%s: the interests of %q: %w", f.file.Name, rows[0].User, err)
	}
	return profile.String(), nil
}

// note counts a row by how it stands to what is known, and reports whether it is a change.
func (f *fileImport) note(known map[string]string, name, text string) (changed bool) {
	switch before, there := known[name]; {
	case !there:
		f.report.Added++
	case before != text:
		f.report.Changed++
	default:
		f.report.Repeated++
		return false
	}
	known[name] = text
	return true
}

// revisions reads the profiles of an export.
func (im *importer) revisions(ctx context.Context, f *fileImport) error {
	decoder := json.NewDecoder(f.file.Data)
	for line := 1; decoder.More(); line++ {
		var revision palate.Profile
		err := decoder.Decode(&revision)
		if err == nil {
			_, err = parseProfile(revision.Written)
		}
		if err = cmp.Or(err, revision.Validate()); err != nil {
			return f.rejectLine(line, palate.Errorf(palate.ErrInvalid, "%w", err))
		}
		if err := im.restore(ctx, f, revision); err != nil {
			return err
		}
	}
	return nil
}

// restore adds a revision, unless the store has it already.
func (im *importer) restore(ctx context.Context, f *fileImport, revision palate.Profile) error {
	known := false
	err := im.Revisions(ctx, revision.User, func(p store.Profile) error {
		known = known || p.Written == revision.Written && p.Time.Equal(revision.Time)
		return nil
	})
	if known {
		f.report.Repeated++
	} else if err == nil {
		f.report.Added++
		_, err = im.EditProfiles(ctx, []string{revision.User}, func(_ int, p *palate.Profile) error {
			*p = revision
			return nil
		})
	}
	return err
}
