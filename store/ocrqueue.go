package store

import (
	"context"

	"garage/internal/corpus"
)

const waitsForOCR = `ocr_state BETWEEN 1 AND 3 AND gone_at IS NULL`

// NextForOCR returns the head of the queue, newest first within each kind, without what is offline,
// passed over, or in one of the files that are being read.
func (s *Store) NextForOCR(ctx context.Context, passedOver []corpus.ItemID, reading []string, limit int) ([]corpus.Item, error) {
	return s.items(ctx, `items i WHERE `+waitsForOCR+` AND id NOT IN (SELECT unnest($1::bigint[])) AND NOT `+isUnreachable+`
		AND path <> ALL($2) ORDER BY ocr_state, item_date DESC LIMIT $3`, passedOver, rawNames(reading), limit)
}

// WaitingForOCRIn returns everything in the queue that one file is or holds.
func (s *Store) WaitingForOCRIn(ctx context.Context, path string) ([]corpus.Item, error) {
	return s.items(ctx, `items i WHERE `+waitsForOCR+` AND path = $1`, []byte(path))
}

// OCRBacklog counts the items in the queue by class.
func (s *Store) OCRBacklog(ctx context.Context) (map[corpus.Class]int, error) {
	backlog := map[corpus.Class]int{}
	_, err := collect(ctx, s, `SELECT class, count(*) FROM items WHERE `+waitsForOCR+` GROUP BY class`,
		func(scan scanFunc) (class corpus.Class, err error) {
			var name string
			var count int
			if err = scan(&name, &count); err == nil {
				class, err = corpus.ParseClass(name)
				backlog[class] = count
			}
			return class, err
		})
	return backlog, err
}

// SetWaitingReason says why the items that have no text yet are still in the queue. No follower keeps reasons,
// so this is no change in the feed.
func (w *Writer) SetWaitingReason(ctx context.Context, reason string) error {
	_, err := w.conn.Exec(ctx, `UPDATE items SET reason = $1 WHERE `+waitsForOCR+` AND outcome = 'waiting' AND reason <> $1`, corpus.Printable(reason))
	return err
}
