package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5"

	"garage/internal/corpus"
)

// ErrLostCursor means that the store lacks the cursor's batch, after a crash, a restore or a long absence.
// The follower drops what LiveItems does not list, and reads again from the zero Cursor.
var ErrLostCursor = errors.New("the store lacks the batch that the cursor names")

// Cursor is a place in the change feed: a change's number and its batch's random id.
type Cursor struct {
	Seq   int64
	Batch [16]byte
}

// Change is the current state of an item that has changed. For a purged item, only ID and Gone are set.
type Change struct {
	corpus.Item
	Title    string
	TextSize int
	// Cursor is the place just after this change.
	Cursor Cursor
}

const batchOfSeq = `(SELECT id FROM batches WHERE last_seq >= i.seq ORDER BY last_seq LIMIT 1)`

// Changes returns up to limit changes after the cursor, in order.
func (s *Store) Changes(ctx context.Context, after Cursor, limit int) ([]Change, error) {
	var changes []Change
	var change Change
	var batch pgx.Batch
	batch.Queue(`BEGIN ISOLATION LEVEL REPEATABLE READ`)
	known := after == Cursor{}
	if !known {
		batch.Queue(`SELECT EXISTS (SELECT FROM (SELECT $1::bigint AS seq) i WHERE `+batchOfSeq+` = $2)`, after.Seq, after.Batch).
			QueryRow(func(row pgx.Row) error { return row.Scan(&known) })
	}
	batch.Queue(`
		SELECT `+selectItem+`, coalesce(t.title, ''), coalesce(t.size, 0), i.seq, `+batchOfSeq+`
		FROM (SELECT * FROM items WHERE seq > $1 ORDER BY seq LIMIT $2) i
		LEFT JOIN LATERAL (SELECT title, size FROM texts WHERE id = i.text_id LIMIT 1) t ON true`,
		after.Seq, limit).Query(func(rows pgx.Rows) error {
		return forEachItem(rows, func(item corpus.Item) {
			change.Item = item
			changes = append(changes, change)
		}, &change.Title, &change.TextSize, &change.Cursor.Seq, &change.Cursor.Batch)
	})
	batch.Queue(`SELECT item_id, seq, `+batchOfSeq+` FROM purged_items i WHERE seq > $1 ORDER BY seq LIMIT $2`,
		after.Seq, limit).Query(func(rows pgx.Rows) error {
		purged := Change{Item: corpus.Item{Gone: true}}
		_, err := pgx.ForEachRow(rows, []any{&purged.ID, &purged.Cursor.Seq, &purged.Cursor.Batch}, func() error {
			changes = append(changes, purged)
			return nil
		})
		return err
	})
	batch.Queue(`COMMIT`)
	if err := s.read.SendBatch(ctx, &batch).Close(); err != nil {
		return nil, err
	}
	if !known {
		return nil, ErrLostCursor
	}
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.Cursor.Seq, b.Cursor.Seq) })
	return changes[:min(limit, len(changes))], nil
}

// LiveItems returns the ids of the items that are not gone, in order.
func (s *Store) LiveItems(ctx context.Context) ([]corpus.ItemID, error) {
	return collect(ctx, s, `SELECT id FROM items WHERE gone_at IS NULL ORDER BY id`,
		func(scan scanFunc) (id corpus.ItemID, err error) {
			err = scan(&id)
			return id, err
		})
}

// NextCommit returns a channel that closes when the feed may have grown. Take it before calling Changes.
func (s *Store) NextCommit() <-chan struct{} { return s.committed.next() }

type signal struct {
	mu      sync.Mutex
	waiting chan struct{}
}

func (s *signal) next() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting == nil {
		s.waiting = make(chan struct{})
	}
	return s.waiting
}

func (s *signal) broadcast() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting != nil {
		close(s.waiting)
		s.waiting = nil
	}
}
