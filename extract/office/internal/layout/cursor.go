package layout

import (
	"bytes"

	"garage/extract/internal/flow"
	"garage/extract/internal/grid"
	"garage/internal/corpus"
)

// cursor says where text goes.
type cursor struct {
	// Revision is the tracked change that text now belongs to.
	Revision flow.Revision
	story    *flow.Story
	// rows counts the open rows, and cells those begun in the outermost.
	rows, cells int
	isPlain     bool
	plain       []byte
}

// Add appends text in which a tab and a line end keep their meaning.
func (l *Layout) Add(text []byte) {
	switch {
	case l.isPlain && l.Revision.Kind == corpus.Deletion:
	case l.isPlain:
		l.plain = append(l.plain, text...)
	case len(text) > 0:
		l.story.AddRevised(text, l.Revision)
	}
}

// AddString is like Add.
func (l *Layout) AddString(text string) { l.Add([]byte(text)) }

// AddWrapped appends text whose line ends only wrap the markup.
func (l *Layout) AddWrapped(text []byte) {
	if bytes.IndexByte(text, '\n') >= 0 {
		text = bytes.Map(func(r rune) rune { return max(r, ' ') }, text)
	}
	l.Add(text)
}

// EndParagraph ends a paragraph. Outside tables, a level above zero makes it a heading.
func (l *Layout) EndParagraph(level uint8) {
	switch {
	case l.isPlain:
		l.plain = append(l.plain, '\n')
	case l.rows > 0:
		l.story.Add([]byte{'\n'})
	default:
		l.story.EndParagraph(level)
	}
}

// Row lays out the cells that read begins with Cell. A table inside a cell is part of that cell's text,
// and a row of one cell is a frame around ordinary lines.
func (l *Layout) Row(read func()) {
	l.rows++
	read()
	if l.rows--; l.rows > 0 || l.isPlain {
		return
	}
	if l.cells > 1 {
		l.story.EndCell()
		l.story.EndRow()
	} else {
		l.story.EndParagraph(0)
	}
	l.cells = 0
}

// Cell begins a number of cells, of which the last takes the text that follows.
func (l *Layout) Cell(count int) {
	if l.rows != 1 || l.isPlain {
		return
	}
	for range min(count, grid.MaxColumns-l.cells) {
		if l.cells++; l.cells > 1 && !l.Full() {
			l.story.EndCell()
		}
	}
}

// Cells adds a whole row.
func (l *Layout) Cells(cells []string) {
	l.Row(func() {
		for _, cell := range cells {
			l.Cell(1)
			l.AddString(cell + " ")
		}
	})
}

// Inset lays out a text box or a drawing after the current paragraph or row.
func (l *Layout) Inset(read func()) {
	l.within(cursor{story: l.story.Inset(), Revision: l.Revision}, read)
}

// InsetText is an Inset of one paragraph.
func (l *Layout) InsetText(text []byte) {
	if len(text) > 0 {
		l.Inset(func() { l.Add(text) })
	}
}

// Aside lays out a header, a footer or notes after the section's body, unless it repeats another.
func (l *Layout) Aside(read func()) { l.within(cursor{story: l.section.Aside()}, read) }

// Title lays out a heading that leads the section, if all else in it is an Aside.
// That of the first slide stands in for the document's title.
func (l *Layout) Title(read func()) {
	title := l.Plain(read)
	if l.places == 1 {
		l.Extraction.Title = title
	}
	l.within(cursor{story: l.section.Body}, func() {
		l.AddWrapped([]byte(title))
		l.EndParagraph(1)
	})
}

// Plain returns the text that read adds, instead of laying it out.
func (l *Layout) Plain(read func()) (text string) {
	l.within(cursor{story: l.story, isPlain: true}, func() {
		read()
		text = string(bytes.TrimSpace(l.plain))
		l.isCut = l.Full()
	})
	return text
}

func (l *Layout) within(inner cursor, read func()) {
	outer := l.cursor
	l.cursor = inner
	read()
	l.cursor = outer
}
