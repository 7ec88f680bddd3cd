package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

type scanFunc func(targets ...any) error

// collect runs a read and converts each of its rows.
func collect[T any](ctx context.Context, s *Store, sql string, convert func(scanFunc) (T, error), args ...any) ([]T, error) {
	rows, _ := s.read.Query(ctx, sql, args...)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (T, error) { return convert(row.Scan) })
}
