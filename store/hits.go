package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"garage/internal/corpus"
)

// Span is a range of bytes in a text.
type Span struct {
	Text     corpus.TextID
	From, To int
}

// Passage is the part of a Span that the text has, with the chunks around it. Its last character may be cut.
type Passage struct {
	Text   []byte
	Chunks []corpus.Chunk
}

// Hit is a live item as a result shows it.
type Hit struct {
	corpus.Item
	Title string
	// Unreachable is set if the item is, or lies below, one that is offline.
	Unreachable bool
}

// isUnreachable holds for an item i that is, or lies below, one that is offline.
const isUnreachable = `EXISTS (
	SELECT FROM items o WHERE o.offline AND o.gone_at IS NULL AND o.source_id = i.source_id
		AND substr(i.path || '/', 1, length(o.path) + 1) = o.path || '/')`

// Hits reads, in one round trip, the items that are live and in scope, and a passage for each span.
func (s *Store) Hits(ctx context.Context, scope corpus.Scope, ids []corpus.ItemID, spans []Span) (map[corpus.ItemID]Hit, []Passage, error) {
	hits := make(map[corpus.ItemID]Hit, len(ids))
	passages := make([]Passage, len(spans))
	var batch pgx.Batch
	batch.Queue(`
		SELECT `+selectItem+`, coalesce((SELECT title FROM texts WHERE id = i.text_id), ''),
			`+isUnreachable+`
		FROM items i WHERE id = ANY($1) AND gone_at IS NULL`, ids).Query(func(rows pgx.Rows) error {
		var hit Hit
		return forEachItem(rows, func(item corpus.Item) {
			if hit.Item = item; scope.Allows(item.Class) {
				hits[item.ID] = hit
			}
		}, &hit.Title, &hit.Unreachable)
	})
	queuePassages(&batch, spans, passages)
	return hits, passages, s.read.SendBatch(ctx, &batch).Close()
}

func queuePassages(batch *pgx.Batch, spans []Span, passages []Passage) {
	var texts []corpus.TextID
	var blocks, owners []int32
	for i, span := range spans {
		for n := span.From / blockBytes; n*blockBytes < span.To; n++ {
			texts, blocks, owners = append(texts, span.Text), append(blocks, int32(n)), append(owners, int32(i))
		}
	}
	batch.Queue(`
		SELECT wanted.n - 1, b.data, b.chunk_starts, b.chunk_ends, b.chunk_contexts, b.chunk_places
		FROM unnest($1::uuid[], $2::int[]) WITH ORDINALITY AS wanted (id, block_no, n),
			LATERAL (SELECT * FROM text_blocks WHERE text_id = wanted.id AND block_no = wanted.block_no LIMIT 1) b
		ORDER BY wanted.n`, uuidsOf(texts), blocks).Query(func(rows pgx.Rows) error {
		var n int
		var data pgtype.DriverBytes
		var b block
		var plain []byte
		_, err := pgx.ForEachRow(rows, []any{&n, &data, &b.starts, &b.ends, &b.contexts, &b.places}, func() (err error) {
			if plain, err = appendBlock(plain[:0], data); err != nil {
				return err
			}
			span, passage, base := spans[owners[n]], &passages[owners[n]], int(blocks[n])*blockBytes
			to := min(span.To-base, len(plain))
			passage.Text = append(passage.Text, plain[min(max(span.From-base, 0), to):to]...)
			for i := range b.starts {
				if chunk := (corpus.Chunk{Start: int(b.starts[i]), End: int(b.ends[i]), Context: b.contexts[i], Place: b.places[i]}); chunk.Start < span.To && chunk.End > span.From {
					passage.Chunks = append(passage.Chunks, chunk)
				}
			}
			return nil
		})
		return err
	})
}
