package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"garage/internal/corpus"
)

func insertTexts(ctx context.Context, tx pgx.Tx, texts []*Text) error {
	if len(texts) == 0 {
		return nil
	}
	ids := make([]corpus.TextID, len(texts))
	for i, text := range texts {
		ids[i] = text.ID
	}
	stored := map[corpus.TextID]bool{}
	var id pgtype.UUID
	rows, _ := tx.Query(ctx, `SELECT id FROM texts WHERE id = ANY($1)`, uuidsOf(ids))
	if _, err := pgx.ForEachRow(rows, []any{&id}, func() error { stored[id.Bytes] = true; return nil }); err != nil {
		return err
	}

	var textRows, blockRows, messageRows [][]any
	for _, text := range texts {
		if stored[text.ID] {
			continue
		}
		stored[text.ID] = true
		textRows = append(textRows, []any{uuidOf(text.ID), text.size, text.title, text.authors})
		for n, b := range text.blocks {
			blockRows = append(blockRows, []any{uuidOf(text.ID), n, b.firstChunk, b.starts, b.ends, b.contexts, b.places, b.data})
		}
		for n, c := range text.comments {
			messageRows = append(messageRows, []any{
				uuidOf(text.ID), n + 1, c.Kind.String(), c.Start, c.End, c.Author, timeOrNull(c.Time), c.Anchor,
				pgtype.Int4{Int32: int32(c.Parent), Valid: c.Parent > 0}, c.Resolved,
			})
		}
	}
	asIs := func(row []any) []any { return row }
	if err := copyRows(ctx, tx, "texts", []string{"id", "size", "title", "authors"}, textRows, asIs); err != nil {
		return err
	}
	messageColumns := []string{"text_id", "message_no", "kind", "start_byte", "end_byte", "sender", "sent_at", "anchor", "parent_no", "resolved"}
	if err := copyRows(ctx, tx, "messages", messageColumns, messageRows, asIs); err != nil {
		return err
	}
	return copyRows(ctx, tx, "text_blocks",
		[]string{"text_id", "block_no", "first_chunk", "chunk_starts", "chunk_ends", "chunk_contexts", "chunk_places", "data"},
		blockRows, asIs)
}

// ReadTexts calls each for every id in order, with a buffer that is valid only during the call.
// The text is empty for an id that is zero or no longer stored.
func (s *Store) ReadTexts(ctx context.Context, ids []corpus.TextID, each func(index int, text []byte)) error {
	rows, _ := s.read.Query(ctx, `
		SELECT wanted.n - 1, b.data
		FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, n)
		LEFT JOIN LATERAL (SELECT block_no, data FROM text_blocks WHERE text_id = wanted.id ORDER BY block_no) b ON true
		ORDER BY wanted.n, b.block_no`, uuidsOf(ids))
	var index, current int
	var data pgtype.DriverBytes
	var text []byte
	_, err := pgx.ForEachRow(rows, []any{&index, &data}, func() (err error) {
		if index != current {
			each(current, text)
			current, text = index, text[:0]
		}
		text, err = appendBlock(text, data)
		return err
	})
	if err == nil && len(ids) > 0 {
		each(current, text)
	}
	return err
}

func appendBlock(text, block []byte) ([]byte, error) {
	// The decoder would grow the buffer by just one block, and so copy a long text once for each.
	text, err := decompressor().DecodeAll(block, slices.Grow(text, 2*blockBytes))
	if err != nil {
		return nil, fmt.Errorf("a stored text is damaged: %w", err)
	}
	return text, nil
}

// Version is one text that an item has had.
type Version struct {
	Number int
	Size   int64
	// Mtime is nanoseconds since 1970.
	Mtime int64
}

// Document is an item's head text with what is known about it.
type Document struct {
	Title    string
	Authors  []string
	Text     string
	Comments []corpus.Comment
	// Versions are newest first and begin with the head.
	Versions []Version
}

// Document reads an item's head text whole. It is empty for an item that has none.
func (s *Store) Document(ctx context.Context, item *corpus.Item) (Document, error) {
	var doc Document
	if item.Text == (corpus.TextID{}) {
		return doc, nil
	}
	err := s.read.QueryRow(ctx, `SELECT title, authors FROM texts WHERE id = $1`, uuidOf(item.Text)).Scan(&doc.Title, &doc.Authors)
	if err != nil {
		return doc, err
	}
	if err := s.ReadTexts(ctx, []corpus.TextID{item.Text}, func(_ int, text []byte) { doc.Text = string(text) }); err != nil {
		return doc, err
	}
	if doc.Comments, err = s.comments(ctx, item.Text); err != nil {
		return doc, err
	}
	doc.Versions, err = collect(ctx, s, `
		SELECT version_no, size, mtime_ns FROM documents WHERE id = $1
		UNION ALL SELECT version_no, size, mtime_ns FROM document_versions WHERE item_id = $1
		ORDER BY 1 DESC`,
		func(scan scanFunc) (v Version, err error) {
			err = scan(&v.Number, &v.Size, &v.Mtime)
			return v, err
		}, item.ID)
	return doc, err
}

func (s *Store) comments(ctx context.Context, text corpus.TextID) ([]corpus.Comment, error) {
	return collect(ctx, s, `
		SELECT kind, start_byte, end_byte, sender, sent_at, anchor, coalesce(parent_no, 0), resolved
		FROM messages WHERE text_id = $1 ORDER BY message_no`,
		func(scan scanFunc) (c corpus.Comment, err error) {
			var kind string
			var sent pgtype.Timestamptz
			if err = scan(&kind, &c.Start, &c.End, &c.Author, &sent, &c.Anchor, &c.Parent, &c.Resolved); err == nil {
				c.Time = sent.Time
				c.Kind, err = corpus.ParseCommentKind(kind)
			}
			return c, err
		}, uuidOf(text))
}
