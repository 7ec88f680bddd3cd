package corpus

import (
	"bytes"
	"io"
)

// Blob is an item's bytes, in memory or behind a reader. It is safe for concurrent use.
type Blob struct {
	reader io.ReaderAt
	size   int64
	held   []byte
}

// BlobOf wraps bytes that the caller no longer changes.
func BlobOf(data []byte) Blob {
	return Blob{reader: bytes.NewReader(data), size: int64(len(data)), held: data}
}

// BlobAt wraps a reader, which the caller keeps open while the Blob is in use.
func BlobAt(reader io.ReaderAt, size int64) Blob { return Blob{reader: reader, size: size} }

// Size is the length in bytes.
func (b Blob) Size() int64 { return b.size }

// Reader returns a new reader over all the bytes.
func (b Blob) Reader() *io.SectionReader { return io.NewSectionReader(b.reader, 0, b.size) }

// Head returns the first limit bytes, or all if there are fewer. The caller must not change them.
func (b Blob) Head(limit int64) ([]byte, error) {
	limit = min(limit, b.size)
	if b.held != nil {
		return b.held[:limit:limit], nil
	}
	head := make([]byte, limit)
	_, err := io.ReadFull(b.Reader(), head)
	return head, err
}
