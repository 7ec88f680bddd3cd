package store

import (
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"garage/internal/corpus"
)

// itemColumns, itemValues and itemRow.targets list the same columns in the same order.
var itemColumns = []string{
	"id", "source_id", "parent_id", "kind", "key", "path", "members",
	"size", "mtime_ns", "ctime_ns", "inode", "volume",
	"media_type", "sha256", "revision", "outcome", "reason", "text_id", "container", "ocr_state", "content_date",
	"class", "trust", "item_date", "offline", "retry_at", "attempts",
}

// selectItem is the select list that scanItem reads, from a table named i.
var selectItem = "i." + strings.Join(itemColumns, ", i.") + ", i.gone_at IS NOT NULL"

func itemValues(item *corpus.Item) []any {
	var members [][]byte
	for _, key := range item.Members {
		members = append(members, []byte(key))
	}
	var hash []byte
	if item.Hash != (corpus.Hash{}) {
		hash = item.Hash[:]
	}
	return []any{
		int64(item.ID), int32(item.Source), pgtype.Int8{Int64: int64(item.Parent), Valid: item.Parent != 0},
		item.Kind.String(), []byte(item.Key), []byte(item.Path), members,
		item.Size, item.Mtime, item.Ctime, int64(item.Inode), int64(item.Volume),
		string(item.Type), hash, item.Revision, pgtype.Text{String: item.Outcome.String(), Valid: item.Outcome != 0},
		corpus.Printable(item.Reason), uuidOf(item.Text), item.Container, int16(item.OCR), timeOrNull(item.ContentDate),
		item.Class.String(), item.Trust.String(), timeOrNull(item.Date), item.Offline, timeOrNull(item.RetryAt), int32(item.Attempts),
	}
}

func uuidOf(id corpus.TextID) pgtype.UUID {
	return pgtype.UUID{Bytes: id, Valid: id != corpus.TextID{}}
}

func uuidsOf(ids []corpus.TextID) []pgtype.UUID {
	uuids := make([]pgtype.UUID, len(ids))
	for i, id := range ids {
		uuids[i] = uuidOf(id)
	}
	return uuids
}

func timeOrNull(t time.Time) pgtype.Timestamptz {
	return pgtype.Timestamptz{Time: t, Valid: !t.IsZero()}
}

// itemRow scans rows into items. One serves a whole result, so that a row costs few allocations.
type itemRow struct {
	item                           corpus.Item
	id, inode, volume              int64
	source, attempts               int32
	ocr                            int16
	parent                         pgtype.Int8
	kind, outcome, class, trust    pgtype.DriverBytes
	key, path, hash, mediaType     pgtype.DriverBytes
	members                        [][]byte
	text                           pgtype.UUID
	contentDate, itemDate, retryAt pgtype.Timestamptz
}

func (r *itemRow) targets() []any {
	item := &r.item
	return []any{
		&r.id, &r.source, &r.parent, &r.kind, &r.key, &r.path, &r.members,
		&item.Size, &item.Mtime, &item.Ctime, &r.inode, &r.volume,
		&r.mediaType, &r.hash, &item.Revision, &r.outcome, &item.Reason, &r.text, &item.Container, &r.ocr, &r.contentDate,
		&r.class, &r.trust, &r.itemDate, &item.Offline, &r.retryAt, &r.attempts, &item.Gone,
	}
}

// finish converts the row just scanned. The schema's enums guarantee that the names parse.
func (r *itemRow) finish() corpus.Item {
	item := r.item
	item.ID, item.Source, item.Parent = corpus.ItemID(r.id), corpus.SourceID(r.source), corpus.ItemID(r.parent.Int64)
	item.Key, item.Path, item.Type = string(r.key), string(r.path), corpus.MediaType(r.mediaType)
	for _, key := range r.members {
		item.Members = append(item.Members, string(key))
	}
	item.Inode, item.Volume, item.Attempts = uint64(r.inode), uint64(r.volume), int(r.attempts)
	item.OCR = corpus.OCRState(r.ocr)
	copy(item.Hash[:], r.hash)
	item.Text, item.ContentDate, item.Date, item.RetryAt = r.text.Bytes, r.contentDate.Time, r.itemDate.Time, r.retryAt.Time
	item.Kind, _ = corpus.ParseKind(string(r.kind))
	item.Class, _ = corpus.ParseClass(string(r.class))
	item.Trust, _ = corpus.ParseTrust(string(r.trust))
	if r.outcome != nil {
		item.Outcome, _ = corpus.ParseOutcome(string(r.outcome))
	}
	return item
}

// forEachItem reads rows that begin with selectItem. The columns after it are scanned into extra.
func forEachItem(rows pgx.Rows, each func(corpus.Item), extra ...any) error {
	var row itemRow
	_, err := pgx.ForEachRow(rows, append(row.targets(), extra...), func() error {
		each(row.finish())
		return nil
	})
	return err
}
