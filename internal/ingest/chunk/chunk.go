// Package chunk cuts a text into passages whose boundaries depend only on the text near them.
package chunk

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"garage/internal/corpus"
)

// Version changes when the same text and options give other chunks.
const Version = 1

const (
	// minSize keeps a bad setting from making a chunk of every letter.
	minSize = 16
	// triesPerLevel bounds how often a byte is scanned, which keeps the time linear.
	triesPerLevel = 8
)

// Options are in characters.
type Options struct {
	// Size is the usual length. No chunk is more than half as long again, overlap aside.
	Size int
	// Overlap is the most that a chunk repeats of the one before it in its section, up to half of Size.
	Overlap int
}

// Split returns chunks that cover all but the white space of the text. Their starts ascend strictly,
// they lie on rune boundaries, and none spans two places. It takes time linear in the text.
func Split(e *corpus.Extraction, options Options) []corpus.Chunk {
	size := max(options.Size, minSize)
	s := splitter{
		text:    e.Text,
		layout:  e.Layout,
		size:    size,
		overlap: min(options.Overlap, size/2),
		chunks:  make([]corpus.Chunk, 0, len(e.Text)/size+len(e.Headings)+1),
	}
	for s.section = range sections(e, size) {
		s.sectionFirst = len(s.chunks)
		s.split(s.section.Start, s.section.End, levelsFor(e.Layout), triesPerLevel)
	}
	return s.chunks
}

type splitter struct {
	text          []byte
	layout        corpus.Layout
	size, overlap int
	section       corpus.Chunk
	sectionFirst  int // the index of the section's first chunk
	chunks        []corpus.Chunk
}

// split cuts a piece at the coarsest level that it has. A part that is still too long tries that level again,
// because a point that lost to a neighbour can win in the shorter piece.
func (s *splitter) split(start, end int, levels []level, tries int) {
	piece := s.text[start:end]
	length := countRunes(piece)
	switch {
	case length <= s.longest():
		s.emit(start, end)
	case len(levels) == 0:
		s.splitEvenly(start, end, length)
	case tries == 0:
		s.split(start, end, levels[1:], triesPerLevel)
	default:
		from := start
		for cut := range chooseCuts(piece, length, levels[0], s.size/2) {
			s.split(from, start+cut, levels, tries-1)
			from = start + cut
		}
		if from == start {
			tries = 1
		}
		s.split(from, end, levels, tries-1)
	}
}

func (s *splitter) longest() int { return s.size + s.size/2 }

// splitEvenly is for text so uniform that no spot differs from the next.
func (s *splitter) splitEvenly(start, end, length int) {
	for ; length > s.longest(); length -= s.size {
		cut := start
		for range s.size {
			_, width := utf8.DecodeRune(s.text[cut:])
			cut += width
		}
		s.emit(start, cut)
		start = cut
	}
	s.emit(start, end)
}

func (s *splitter) emit(start, end int) {
	trimmed := bytes.TrimLeftFunc(s.text[start:end], unicode.IsSpace)
	if len(trimmed) == 0 {
		return
	}
	chunk := s.section
	chunk.Start = end - len(trimmed)
	chunk.End = chunk.Start + len(bytes.TrimRightFunc(trimmed, unicode.IsSpace))
	if s.overlap > 0 && len(s.chunks) > s.sectionFirst {
		chunk.Start = s.overlapStart(s.chunks[len(s.chunks)-1].Start, chunk.Start)
	}
	s.chunks = append(s.chunks, chunk)
}

// overlapStart moves a start back by whole words, or whole lines outside prose, but not as far as the previous one.
func (s *splitter) overlapStart(previous, start int) int {
	from := start
	for n := 0; n <= s.overlap && from > previous; n++ {
		for from--; from > previous && !utf8.RuneStart(s.text[from]); {
			from--
		}
	}
	next := afterLine
	if s.layout == corpus.Prose {
		next = afterWord
	}
	window := s.text[from:start]
	cut := next(window, 0)
	if cut == len(window) && s.layout == corpus.Prose && window[0] >= utf8.RuneSelf && len(bytes.TrimSpace(window)) == len(window) {
		_, cut = utf8.DecodeRune(window) // A script without spaces.
	}
	return start - len(bytes.TrimLeftFunc(window[cut:], unicode.IsSpace))
}
