package store

import (
	"context"

	"garage/internal/corpus"
)

const addExclusion = `INSERT INTO exclusions (uri, origin, identity) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`

func exclusionValues(e corpus.Exclusion) []any {
	return []any{e.URI(), e.Origin, []int64{
		int64(e.Own.Volume), int64(e.Own.Inode), e.Own.Born, int64(e.Parent.Volume), int64(e.Parent.Inode), e.Parent.Born,
	}}
}

// AddExclusion stores an exclusion durably, and purges nothing.
func (s *Store) AddExclusion(ctx context.Context, exclusion corpus.Exclusion) error {
	_, err := s.maintenance.Exec(ctx, addExclusion, exclusionValues(exclusion)...)
	return err
}

// Exclusions returns what was forgotten, in order of URI.
func (s *Store) Exclusions(ctx context.Context) ([]corpus.Exclusion, error) {
	return collect(ctx, s, `SELECT uri, origin, identity FROM exclusions ORDER BY uri`, func(scan scanFunc) (e corpus.Exclusion, err error) {
		var uri string
		var n []int64
		if err = scan(&uri, &e.Origin, &n); err == nil {
			e.Own = corpus.Identity{Volume: uint64(n[0]), Inode: uint64(n[1]), Born: n[2]}
			e.Parent = corpus.Identity{Volume: uint64(n[3]), Inode: uint64(n[4]), Born: n[5]}
			e.Location, err = corpus.ParseLocation(uri)
		}
		return e, err
	})
}

// RemoveExclusions lifts those with the origin.
func (s *Store) RemoveExclusions(ctx context.Context, origin string) error {
	_, err := s.maintenance.Exec(ctx, `DELETE FROM exclusions WHERE origin = $1`, origin)
	return err
}
