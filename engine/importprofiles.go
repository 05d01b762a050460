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
	"github.com/palate/palate/internal/text"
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
	m := merger{fileImport: f, profile: profile, known: map[string]string{}, waiting: map[string]string{}}
	m.empty, _ = interest.ParseProfile("", language) // which cannot fail
	for _, rule := range profile.Interests {
		m.known[text.Fold(rule.Name)] = rule.String()
	}
	for _, row := range rows {
		if err := m.add(row); err != nil {
			return "", err
		}
	}
	var statements strings.Builder
	for _, name := range m.names {
		statements.WriteString(m.waiting[name])
		delete(m.waiting, name)
	}
	if statements.Len() == 0 || len(rows) == 1 && written == "" { // there is nothing to merge
		return m.profile.String() + statements.String(), nil
	}
	if profile, err = m.profile.Merge(statements.String()); err != nil {
		return "", fmt.Errorf("%s: the interests of %q: %w", f.file.Name, rows[0].User, err)
	}
	return profile.String(), nil
}

// A merger gathers one person's rows.
type merger struct {
	*fileImport
	profile, empty *interest.Profile
	known          map[string]string // each interest's network, by name
	waiting        map[string]string // the statements that are yet to be merged, by name
	names          []string
}

func (m *merger) add(row interestRow) error {
	if alone, err := m.empty.WithInterest(row.Name, row.Query); err == nil {
		if rule := alone.Interests[0]; m.note(rule) {
			name := text.Fold(rule.Name)
			m.names, m.waiting[name] = append(m.names, name), rule.Source+"\n"
		}
		return nil
	}
	edited, err := m.profile.WithInterest(row.Name, row.Query) // it may use a pattern
	if err != nil {
		return m.rejectLine(row.line, err)
	}
	n := slices.IndexFunc(edited.Interests, func(rule interest.Rule) bool { return strings.EqualFold(rule.Name, cmp.Or(row.Name, row.Query)) })
	if n < 0 {
		n = len(edited.Interests) - 1
	}
	m.note(edited.Interests[n])
	delete(m.waiting, text.Fold(edited.Interests[n].Name))
	m.profile = edited
	return nil
}

// note counts a row by how it stands to what is known, and reports whether it is a change.
func (m *merger) note(rule interest.Rule) (changed bool) {
	switch before, there := m.known[text.Fold(rule.Name)]; {
	case !there:
		m.report.Added++
	case before != rule.String():
		m.report.Changed++
	default:
		m.report.Repeated++
		return false
	}
	m.known[text.Fold(rule.Name)] = rule.String()
	return true
}

// revisions reads the profiles of an export.
func (im *importer) revisions(ctx context.Context, f *fileImport) error {
	decoder, restoring := json.NewDecoder(f.file.Data), ""
	for line := 1; decoder.More(); line++ {
		var revision palate.Profile
		err := decoder.Decode(&revision)
		if err == nil {
			_, err = parseProfile(revision.Written)
		}
		if err = cmp.Or(err, revision.Validate()); err != nil {
			return f.rejectLine(line, palate.Errorf(palate.ErrInvalid, "%w", err))
		}
		added, err := im.restore(ctx, f, revision, revision.User == restoring)
		if err != nil {
			return err
		}
		if added {
			restoring = revision.User
		}
	}
	return nil
}

// restore adds a revision, unless the store has it already, or a later one that this import did not add.
func (im *importer) restore(ctx context.Context, f *fileImport, revision palate.Profile, restoring bool) (added bool, err error) {
	known := false
	err = im.Revisions(ctx, revision.User, func(p store.Profile) error {
		known = known || p.Time.After(revision.Time) && !restoring || p.Written == revision.Written && p.Time.Equal(revision.Time)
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
	return !known, err
}
