package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"garage/internal/corpus"
)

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
	text, err := decompressor().DecodeAll(block, text)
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
	Title   string
	Authors []string
	Text    string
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
