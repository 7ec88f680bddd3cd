package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"garage/internal/corpus"
)

// Writer is the one session that changes items. Its commits are asynchronous, so a crash of Postgres may take
// back the last few; the crash also ends the session, so nothing is ever committed on top of a lost batch.
// It is not safe for concurrent use.
type Writer struct {
	store *Store
	conn  *pgxpool.Conn
}

// Writer waits until no other Writer is open. The caller closes it.
func (s *Store) Writer(ctx context.Context) (*Writer, error) {
	conn, err := s.ingest.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	return &Writer{store: s, conn: conn}, nil
}

// Close lets the next Writer open.
func (w *Writer) Close() { w.conn.Release() }

// Batch is one transaction. Added items apply first, then updated ones in order, then those that are gone.
type Batch struct {
	// Texts may repeat each other or what is stored.
	Texts   []*Text
	Added   []*corpus.Item
	Updated []*corpus.Item
	// Gone items take their descendants with them, unless they have since moved to another parent or key.
	Gone []*corpus.Item
	// KeepVersions is how many versions of an updated item stay, its head included.
	KeepVersions int
}

// Rows is the number of items that the batch names.
func (b *Batch) Rows() int { return len(b.Added) + len(b.Updated) + len(b.Gone) }

// Bytes is about how much memory its texts hold.
func (b *Batch) Bytes() (total int) {
	for _, text := range b.Texts {
		total += text.storedBytes
	}
	return total
}

// Append adds the changes of a later batch.
func (b *Batch) Append(later *Batch) {
	b.Texts, b.Added = append(b.Texts, later.Texts...), append(b.Added, later.Added...)
	b.Updated, b.Gone = append(b.Updated, later.Updated...), append(b.Gone, later.Gone...)
}

// Commit applies the batch and returns how many files and members of each source it found to be gone.
func (w *Writer) Commit(ctx context.Context, batch *Batch) (map[corpus.SourceID]int64, error) {
	gone := map[corpus.SourceID]int64{}
	err := w.numbered(ctx, func(ctx context.Context, tx pgx.Tx) error {
		if err := insertTexts(ctx, tx, batch.Texts); err != nil {
			return err
		}
		if err := copyRows(ctx, tx, "items", itemColumns, batch.Added, itemValues); err != nil {
			return err
		}
		var statements pgx.Batch
		for _, item := range batch.Updated {
			statements.Queue(updateItem, append(itemValues(item), batch.KeepVersions)...)
			if item.Container {
				statements.Queue(moveMembers, item.ID, item.Source, []byte(item.Path))
			}
		}
		for _, item := range batch.Gone {
			statements.Queue(markGone, item.ID, item.Parent, []byte(item.Key)).QueryRow(func(row pgx.Row) error {
				var count int64
				err := row.Scan(&count)
				gone[item.Source] += count
				return err
			})
		}
		return tx.SendBatch(ctx, &statements).Close()
	})
	return gone, err
}

// numbered runs change in a transaction that ends one batch of the feed. Once begun, it is not cancelled:
// that would end the session, and with it the writer's lock.
func (w *Writer) numbered(ctx context.Context, change func(context.Context, pgx.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	defer w.store.committed.broadcast()
	return pgx.BeginFunc(ctx, w.conn, func(tx pgx.Tx) error {
		if err := change(ctx, tx); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `INSERT INTO batches (last_item_id) VALUES ($1)`, w.store.lastItemID.Load())
		return err
	})
}

func copyRows[T any](ctx context.Context, tx pgx.Tx, table string, columns []string, rows []T, values func(T) []any) error {
	if len(rows) == 0 {
		return nil
	}
	_, err := tx.CopyFrom(ctx, pgx.Identifier{table}, columns,
		pgx.CopyFromSlice(len(rows), func(i int) ([]any, error) { return values(rows[i]), nil }))
	return err
}

// updateItem takes itemValues and the number of versions to keep. The head becomes a version when changed bytes
// replace its text; a new extractor only replaces the head. Code and communications have no versions.
var updateItem = func() string {
	var assignments []string
	parameters := []string{"@keep", fmt.Sprintf("$%d::int", len(itemColumns)+1)}
	for i, column := range itemColumns {
		assignments = append(assignments, fmt.Sprintf("%s = $%d", column, i+1))
		parameters = append(parameters, "@"+column, fmt.Sprintf("$%d", i+1))
	}
	return strings.NewReplacer(parameters...).Replace(`
		WITH superseded AS (
			SELECT id, version_no, text_id, size, mtime_ns FROM items
			WHERE id = @id AND class = 'document' AND text_id IS NOT NULL
				AND text_id IS DISTINCT FROM @text_id AND sha256 IS DISTINCT FROM @sha256
		), kept AS (
			INSERT INTO document_versions SELECT * FROM superseded WHERE @keep > 1
		), pruned AS (
			DELETE FROM document_versions
			WHERE item_id = @id AND version_no <= (SELECT version_no + 1 - @keep FROM superseded)
		)
		UPDATE items SET ` + strings.Join(assignments[1:], ", ") + `,
			seq = DEFAULT, gone_at = NULL, version_no = version_no + (SELECT count(*) FROM superseded)
		WHERE id = @id`)
}()

// moveMembers takes along the members of a container that has moved, even if it can no longer be listed.
const moveMembers = `
	WITH RECURSIVE tree AS (
		SELECT id FROM items WHERE parent_id = $1 AND kind = 'member' AND (source_id, path) <> ($2, $3)
		UNION ALL SELECT child.id FROM tree, LATERAL (SELECT id FROM items WHERE parent_id = tree.id OFFSET 0) child
	)
	UPDATE items SET source_id = $2, path = $3, seq = DEFAULT WHERE id = ANY(ARRAY(SELECT id FROM tree))`

const markGone = `
	WITH RECURSIVE tree AS (
		SELECT id FROM items WHERE id = $1 AND parent_id = $2 AND key = $3 AND gone_at IS NULL
		UNION ALL SELECT child.id FROM tree,
			LATERAL (SELECT id FROM items WHERE parent_id = tree.id AND gone_at IS NULL OFFSET 0) child
	), marked AS (
		UPDATE items SET gone_at = now(), seq = DEFAULT WHERE id = ANY(ARRAY(SELECT id FROM tree)) RETURNING kind
	)
	SELECT count(*) FROM marked WHERE kind <> 'folder'`
