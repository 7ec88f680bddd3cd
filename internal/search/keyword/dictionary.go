package keyword

import (
	"bytes"
	"iter"
	"sort"
)

// termCursor walks a segment's dictionary in order. Each entry is the length shared with the term before,
// the rest of the term, and the size of its postings.
type termCursor struct {
	segment *Segment
	// term begins with its field. It is overwritten by the next move.
	term     []byte
	postings []byte

	nextBlock       int
	entries, listed []byte
}

func (s *Segment) block(n int) (postings, entries []byte) {
	at := s.blocks[n]
	size, rest := uvarint(s.data[at:])
	entries, _ = readBytes(rest)
	return s.data[at-size : at], entries
}

func (c *termCursor) next() bool {
	if len(c.entries) == 0 {
		if c.nextBlock == len(c.segment.blocks) {
			return false
		}
		c.listed, c.entries = c.segment.block(c.nextBlock)
		c.nextBlock++
	}
	suffix, rest := readBytes(c.entries[1:])
	c.term = append(c.term[:c.entries[0]], suffix...)
	size, rest := uvarint(rest)
	c.entries, c.postings, c.listed = rest, c.listed[:size], c.listed[size:]
	return true
}

// seek moves to the first term that is not less than key, and reports whether there is one.
func (c *termCursor) seek(key []byte) bool {
	after := sort.Search(len(c.segment.blocks), func(n int) bool {
		_, entries := c.segment.block(n)
		first, _ := readBytes(entries[1:])
		return bytes.Compare(first, key) > 0
	})
	c.nextBlock, c.entries = max(after-1, 0), nil
	for c.next() {
		if bytes.Compare(c.term, key) >= 0 {
			return true
		}
	}
	return false
}

func keyOf[T string | []byte](f field, term T) []byte {
	return append(append(make([]byte, 0, 1+len(term)), byte(f)), term...)
}

// lookup returns the postings of a key from keyOf, or nil.
func (s *Segment) lookup(key []byte) []byte {
	c := termCursor{segment: s, term: make([]byte, 0, 32)}
	if c.seek(key) && bytes.Equal(c.term, key) {
		return c.postings
	}
	return nil
}

// withPrefix yields each term that starts with prefix, without its field, and its postings.
func (s *Segment) withPrefix(f field, prefix string) iter.Seq2[[]byte, []byte] {
	return func(yield func(term, postings []byte) bool) {
		key, c := keyOf(f, prefix), termCursor{segment: s, term: make([]byte, 0, 32)}
		for ok := c.seek(key); ok && bytes.HasPrefix(c.term, key); ok = c.next() {
			if !yield(c.term[1:], c.postings) {
				return
			}
		}
	}
}
