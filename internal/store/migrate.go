package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"github.com/palate/palate"
)

//go:embed migrations
var migrations embed.FS

const (
	latestVersion = 2                   // the number of the last migration
	versionTable  = "palate_migrations" // also what marks a database as a store
)

// A rowQuerier is a pool or a transaction.
type rowQuerier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// schemaVersion returns the last migration applied, and refuses one that this
// release does not know.
func schemaVersion(ctx context.Context, db rowQuerier) (int64, error) {
	var version int64
	if err := db.QueryRowContext(ctx, `SELECT max(version_id) FROM `+versionTable).Scan(&version); err != nil {
		return 0, fmt.Errorf("read the schema version: %w", err)
	}
	if version > latestVersion {
		return 0, palate.Errorf(palate.ErrInvalid,
			"the store is from a newer release of Palate (schema %d, and this release knows %d); upgrade Palate to use it",
			version, latestVersion)
	}
	return version, nil
}

// migrate applies the migrations in folder that come after version.
func migrate(ctx context.Context, pool *sql.DB, dialect goose.Dialect, folder string, version int64) error {
	if version == latestVersion {
		return nil
	}
	files, err := fs.Sub(migrations, folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, pool, files,
		goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, failure := provider.Up(ctx)
	if failure == nil {
		return nil
	}
	// A migration fails harmlessly when another process applied it first.
	if reached, err := schemaVersion(ctx, pool); err == nil && reached > version {
		return migrate(ctx, pool, dialect, folder, reached)
	}
	return fmt.Errorf("migrate from schema %d: %w", version, failure)
}
