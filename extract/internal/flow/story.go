package flow

import (
	"bytes"
	"unicode/utf8"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

// Story is one run of paragraphs and tables: the body, a header, a note, a text box or a comment.
type Story struct {
	document *Document
	text     []byte
	blocks   []block
	insets   []inset
	// change is the latest tracked change, which more text may still extend.
	change *Comment
}

type blockKind uint8

const (
	paragraph blockKind = iota
	cell
	rowEnd
)

// block is the text from the previous block's end to its own.
type block struct {
	end   int
	kind  blockKind
	level uint8
}

type inset struct {
	offset int
	story  *Story
}

// Len is the offset of the next text.
func (s *Story) Len() int { return len(s.text) }

// Add appends UTF-8 text, in which a tab and a line end keep their meaning.
func (s *Story) Add(text []byte) {
	s.text = append(s.text, text...)
	s.document.size += len(text)
}

// AddRevised appends text that may be a tracked change. Deleted text is kept only as a comment.
func (s *Story) AddRevised(text []byte, revision Revision) {
	if revision.Kind == 0 {
		s.Add(text)
		return
	}
	if s.change == nil || s.change.Revision != revision || s.change.end != len(s.text) {
		s.change = s.document.Comment(revision)
		s.change.Mark(s, len(s.text), len(s.text))
	}
	s.change.Words.Add(text)
	if revision.Kind == corpus.Insertion {
		s.Add(text)
		s.change.end = len(s.text)
	}
}

// EndParagraph ends a paragraph outside a table. A level above zero makes it a heading.
func (s *Story) EndParagraph(level uint8) { s.end(paragraph, level) }

// EndCell ends a cell, whose own paragraphs are parted by line ends.
func (s *Story) EndCell() { s.end(cell, 0) }

// EndRow ends a row of cells.
func (s *Story) EndRow() { s.end(rowEnd, 0) }

func (s *Story) end(kind blockKind, level uint8) {
	s.blocks = append(s.blocks, block{len(s.text), kind, level})
	s.text = append(s.text, '\n')
	s.document.size += 8 // Counting empty blocks bounds their memory too.
}

// Inset starts a story that is written after the current paragraph or row.
func (s *Story) Inset() *Story {
	story := s.document.newStory()
	s.insets = append(s.insets, inset{len(s.text), story})
	return story
}

func (s *Story) write(out *compose.Writer) {
	var cells []string
	start, insets := 0, s.insets
	for _, b := range append(s.blocks, block{end: len(s.text)}) {
		text := withoutOrnaments(s.text[start:b.end])
		start = b.end
		if b.kind == cell {
			cells = append(cells, string(text))
			continue
		}
		if len(cells) == 1 { // A lone cell is a frame around ordinary lines.
			WriteParagraph(out, []byte(cells[0]), 0)
		} else if len(cells) > 1 {
			out.Row(cells)
		}
		cells = cells[:0]
		WriteParagraph(out, text, int(b.level))
		for ; len(insets) > 0 && insets[0].offset <= b.end; insets = insets[1:] {
			insets[0].story.write(out)
		}
	}
}

// WriteParagraph adds a paragraph that has words. A level above zero makes it a heading.
func WriteParagraph(out *compose.Writer, text []byte, level int) {
	if text = bytes.TrimSpace(text); len(text) == 0 {
		return
	}
	out.Separate(compose.Paragraph)
	if level > 0 {
		out.OpenHeading(level)
	}
	WriteLines(out, text)
	out.CloseHeading()
	out.Separate(compose.Paragraph)
}

// WriteLines adds text whose line ends and tabs are meant.
func WriteLines(out *compose.Writer, text []byte) {
	for len(text) > 0 {
		end := bytes.IndexAny(text, "\t\n\v\r")
		if end < 0 {
			out.Words(text)
			return
		}
		out.Words(text[:end])
		if text[end] == '\t' {
			out.Separate(compose.Cell)
		} else {
			out.Separate(compose.Line)
		}
		text = text[end+1:]
	}
}

// withoutOrnaments drops soft hyphens and the glyphs of symbol fonts, and makes plain spaces and line ends.
func withoutOrnaments(text []byte) []byte {
	if utf8.RuneCount(text) == len(text) {
		return text
	}
	return bytes.Map(func(r rune) rune {
		switch {
		case r == '\u00AD':
			return -1
		case r == '\u00A0', r >= 0xF000 && r <= 0xF0FF:
			return ' '
		case r == '\u2028', r == '\u2029':
			return '\n'
		}
		return r
	}, text)
}
