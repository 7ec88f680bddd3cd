package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"garage/internal/corpus"
)

// keptBatches is how far a follower may fall behind before it has to resynchronise.
const keptBatches = 10_000

// purge deletes the items that the condition selects, with their descendants, and numbers each deletion.
func purge(ctx context.Context, tx pgx.Tx, condition string, args ...any) (int64, error) {
	tag, err := tx.Exec(ctx, `
		WITH RECURSIVE tree AS (
			SELECT id FROM items WHERE `+condition+`
			UNION SELECT child.id FROM tree, LATERAL (SELECT id FROM items WHERE parent_id = tree.id OFFSET 0) child
		), deleted AS (
			DELETE FROM items WHERE id = ANY(ARRAY(SELECT id FROM tree)) RETURNING id
		)
		INSERT INTO purged_items (item_id) SELECT id FROM deleted`, args...)
	return tag.RowsAffected(), err
}

const sweepTexts = `
	WITH released AS (DELETE FROM released_texts RETURNING id)
	DELETE FROM texts t WHERE id = ANY(ARRAY(SELECT id FROM released))
		AND NOT EXISTS (SELECT FROM items WHERE text_id = t.id OFFSET 0)
		AND NOT EXISTS (SELECT FROM document_versions WHERE text_id = t.id OFFSET 0)`

// durably is numbered for a change that cannot be derived again. It also deletes the texts that the change freed.
func (w *Writer) durably(ctx context.Context, change func(context.Context, pgx.Tx) error) error {
	return w.numbered(ctx, func(ctx context.Context, tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SET LOCAL synchronous_commit = on`); err != nil {
			return err
		}
		if err := change(ctx, tx); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, sweepTexts)
		return err
	})
}

// Forget excludes a location and purges its item, if that is not zero, with its descendants and versions.
// Deleted items that had one of their texts go too.
func (w *Writer) Forget(ctx context.Context, exclusion corpus.Exclusion, doomed corpus.ItemID) (purged int64, err error) {
	err = w.durably(ctx, func(ctx context.Context, tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, addExclusion, exclusionValues(exclusion)...); err != nil {
			return err
		}
		purged, err = purge(ctx, tx, `id = $1`, doomed)
		if err == nil {
			_, err = purge(ctx, tx, `gone_at IS NOT NULL AND text_id IN (SELECT id FROM released_texts)`)
		}
		return err
	})
	return purged, err
}

// RemoveSource purges a source and all that it holds.
func (w *Writer) RemoveSource(ctx context.Context, source corpus.SourceID) error {
	return w.durably(ctx, func(ctx context.Context, tx pgx.Tx) error {
		if _, err := purge(ctx, tx, `source_id = $1`, source); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `DELETE FROM sources WHERE id = $1`, source)
		return err
	})
}

// Tidy purges what was gone before the given time, deletes unused texts and bounds the feed's history.
// No scan may be under way, since a scan counts on the texts that it has looked up.
func (w *Writer) Tidy(ctx context.Context, goneBefore time.Time) error {
	var due bool
	if err := w.conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM items WHERE gone_at < $1)`, goneBefore).Scan(&due); err != nil {
		return err
	}
	if due {
		err := w.numbered(ctx, func(ctx context.Context, tx pgx.Tx) error {
			_, err := purge(ctx, tx, `gone_at < $1`, goneBefore)
			return err
		})
		if err != nil {
			return err
		}
	}
	var statements pgx.Batch
	statements.Queue(sweepTexts)
	statements.Queue(`DELETE FROM batches WHERE last_seq <= (SELECT last_seq FROM batches ORDER BY 1 DESC OFFSET $1 LIMIT 1)`, keptBatches)
	statements.Queue(`
		DELETE FROM purged_items
		WHERE seq <= (SELECT last_seq FROM batches ORDER BY 1 DESC OFFSET $1 LIMIT 1)`, keptBatches-1)
	return w.conn.SendBatch(ctx, &statements).Close()
}
