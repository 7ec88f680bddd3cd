package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const createLedger = `
	CREATE TABLE IF NOT EXISTS schema_migrations (
		name       text        PRIMARY KEY,
		sha256     bytea       NOT NULL,
		applied_at timestamptz NOT NULL DEFAULT now()
	);`

// migrate applies each file that the database lacks in its own transaction, once it has checked the others.
func migrate(ctx context.Context, db *pgxpool.Pool, files fs.FS) error {
	applied, err := appliedMigrations(ctx, db)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	names, err := fs.Glob(files, "*.sql")
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(applied)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("%w: a newer Garage applied migration %s; upgrade this one", ErrIncompatible, name)
		}
	}
	for _, name := range names {
		script, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		sum := sha256.Sum256(script)
		if stored, done := applied[name]; !done {
			if err := applyMigration(ctx, db, name, string(script), sum[:]); err != nil {
				return fmt.Errorf("%w: %s could not be applied: %w", ErrNeedsMigration, name, err)
			}
		} else if !bytes.Equal(stored, sum[:]) {
			return fmt.Errorf("%w: migration %s was edited after it was applied; use the build that applied it", ErrIncompatible, name)
		}
	}
	return nil
}

func appliedMigrations(ctx context.Context, db *pgxpool.Pool) (map[string][]byte, error) {
	applied := map[string][]byte{}
	var name string
	var sum []byte
	rows, _ := db.Query(ctx, `SELECT name, sha256 FROM schema_migrations`)
	_, err := pgx.ForEachRow(rows, []any{&name, &sum}, func() error {
		applied[name] = sum
		return nil
	})
	if hasCode(err, undefinedTable) {
		err = nil
	}
	return applied, err
}

func applyMigration(ctx context.Context, db *pgxpool.Pool, name, script string, sum []byte) error {
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, createLedger+script); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `INSERT INTO schema_migrations (name, sha256) VALUES ($1, $2)`, name, sum)
		return err
	})
}
