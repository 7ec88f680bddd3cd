package store

import (
	"context"
	"time"

	"garage/internal/corpus"
)

func (s *Store) items(ctx context.Context, from string, args ...any) ([]corpus.Item, error) {
	var items []corpus.Item
	rows, _ := s.read.Query(ctx, `SELECT `+selectItem+` FROM `+from, args...)
	err := forEachItem(rows, func(item corpus.Item) { items = append(items, item) })
	return items, err
}

// Root returns the item for a source's own path, or nil before its first scan.
func (s *Store) Root(ctx context.Context, source corpus.SourceID) (*corpus.Item, error) {
	return first(s.items(ctx, `items i WHERE source_id = $1 AND parent_id IS NULL`, source))
}

// Item returns the item, gone or not, or nil if it has been purged.
func (s *Store) Item(ctx context.Context, id corpus.ItemID) (*corpus.Item, error) {
	return first(s.items(ctx, `items i WHERE id = $1`, id))
}

// Child returns the item with the key, gone or not, or nil.
func (s *Store) Child(ctx context.Context, parent corpus.ItemID, key string) (*corpus.Item, error) {
	return first(s.ChildrenWithKeys(ctx, parent, []string{key}))
}

func first(items []corpus.Item, err error) (*corpus.Item, error) {
	if len(items) == 0 || err != nil {
		return nil, err
	}
	return &items[0], nil
}

// ChildrenWithKeys returns the parent's children that have one of the keys, gone ones included.
func (s *Store) ChildrenWithKeys(ctx context.Context, parent corpus.ItemID, keys []string) ([]corpus.Item, error) {
	return s.items(ctx, `items i WHERE parent_id = $1 AND key = ANY($2)`, parent, rawNames(keys))
}

func rawNames(names []string) [][]byte {
	raw := make([][]byte, len(names))
	for i, name := range names {
		raw[i] = []byte(name)
	}
	return raw
}

// Children returns all the children of each parent, gone ones included.
func (s *Store) Children(ctx context.Context, parents ...corpus.ItemID) (map[corpus.ItemID][]*corpus.Item, error) {
	children := make(map[corpus.ItemID][]*corpus.Item, len(parents))
	rows, _ := s.read.Query(ctx, `SELECT `+selectItem+` FROM items i WHERE parent_id = ANY($1)`, parents)
	return children, forEachItem(rows, func(item corpus.Item) {
		children[item.Parent] = append(children[item.Parent], &item)
	})
}

// FilesWithInodes returns the files, gone or not, that had one of the inodes on any volume.
func (s *Store) FilesWithInodes(ctx context.Context, inodes []int64) ([]corpus.Item, error) {
	return s.items(ctx, `unnest($1::bigint[]) AS wanted,
		LATERAL (SELECT * FROM items WHERE kind = 'file' AND inode = wanted LIMIT 8) i`, inodes)
}

// ItemsWithHashes returns a few of the items, gone or not, that had each hash.
func (s *Store) ItemsWithHashes(ctx context.Context, hashes [][]byte) ([]corpus.Item, error) {
	return s.items(ctx, `unnest($1::bytea[]) AS wanted,
		LATERAL (SELECT * FROM items WHERE sha256 = wanted LIMIT 8) i`, hashes)
}

// DueForRetry returns the items that asked to be looked at again by now, longest due first.
func (s *Store) DueForRetry(ctx context.Context, now time.Time, limit int) ([]corpus.Item, error) {
	return s.items(ctx, `items i WHERE retry_at <= $1 AND gone_at IS NULL ORDER BY offline DESC, retry_at LIMIT $2`, now, limit)
}

// Offline returns the tops of what cannot be reached.
func (s *Store) Offline(ctx context.Context) ([]corpus.Item, error) {
	return s.items(ctx, `items i WHERE offline AND gone_at IS NULL ORDER BY path`)
}

// OutcomeFilter selects outcomes. A zero field selects all.
type OutcomeFilter struct {
	Outcome       corpus.Outcome
	Source        corpus.SourceID
	Offset, Limit int
}

// Outcomes lists live items in order of path.
func (s *Store) Outcomes(ctx context.Context, filter OutcomeFilter) ([]corpus.Item, error) {
	return s.items(ctx, `ingest_outcomes i WHERE $1 IN ('', outcome::text) AND $2 IN (0, source_id)
		ORDER BY path, members NULLS FIRST OFFSET $3 LIMIT nullif($4, 0)`,
		filter.Outcome.String(), filter.Source, filter.Offset, filter.Limit)
}

// OutcomeCount is the number of a source's live items with one outcome.
type OutcomeCount struct {
	Source  corpus.SourceID
	Outcome corpus.Outcome
	Count   int64
}

// OutcomeCounts counts the live items, in order of source and outcome.
func (s *Store) OutcomeCounts(ctx context.Context) ([]OutcomeCount, error) {
	return collect(ctx, s, `SELECT source_id, outcome, count(*) FROM ingest_outcomes GROUP BY 1, 2 ORDER BY 1, 2`,
		func(scan scanFunc) (count OutcomeCount, err error) {
			var outcome string
			if err = scan(&count.Source, &outcome, &count.Count); err == nil {
				count.Outcome, err = corpus.ParseOutcome(outcome)
			}
			return count, err
		})
}
