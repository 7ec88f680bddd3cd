// Package notebook reads Jupyter notebooks, in formats 3 and 4.
package notebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"garage/extract/internal/compose"
	"garage/extract/text"
	"garage/internal/corpus"
)

// Read takes a notebook in clean UTF-8, and writes each cell and then its text outputs.
func Read(source []byte) *corpus.Extraction {
	var book notebook
	if json.Unmarshal(source, &book) != nil || book.Cells == nil && book.Worksheets == nil {
		return salvage(source)
	}
	e := &corpus.Extraction{Title: book.Metadata.Title}
	// Metadata is free-form, so authors in another shape are no damage.
	_ = book.Metadata.Authors.each(func(a author) error {
		if a.Name != "" {
			e.Authors = append(e.Authors, a.Name)
		}
		return nil
	})
	addCells := func(sheet worksheet) error {
		return sheet.Cells.each(func(c cell) error { return addCell(e, c) })
	}
	if addCells(book.worksheet) != nil || book.Worksheets.each(addCells) != nil {
		return salvage(source)
	}
	return e
}

func addCell(e *corpus.Extraction, c cell) error {
	switch c.Type {
	case "markdown":
		addMarkdown(e, c.Source)
	case "heading":
		addMarkdown(e, multiline(strings.Repeat("#", min(max(c.Level, 1), 6)))+" "+c.Source)
	default:
		addBlock(e, []byte(c.Source+c.Input))
	}
	return c.Outputs.each(func(o output) error {
		addBlock(e, o.shown())
		return nil
	})
}

var dataURL = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`data:[\w/+.-]+;base64,[\w+/=]+`) })

// withoutDebris drops inline pictures and colour codes.
func withoutDebris(block []byte) []byte {
	if bytes.Contains(block, []byte(";base64,")) {
		block = dataURL().ReplaceAllLiteral(block, nil)
	}
	return bytes.TrimSpace(text.WithoutColours(block))
}

// addBlock returns the block as it was added, at the end of the text.
func addBlock(e *corpus.Extraction, block []byte) []byte {
	block = withoutDebris(block)
	if len(block) > 0 && len(e.Text) > 0 {
		e.Text = append(e.Text, "\n\n"...)
	}
	e.Text = append(e.Text, block...)
	return block
}

func addMarkdown(e *corpus.Extraction, source multiline) {
	block := text.Markdown(addBlock(e, []byte(source)))
	if len(e.Headings) == 0 {
		e.Title = cmp.Or(e.Title, block.Title)
	}
	for _, heading := range block.Headings[:min(len(block.Headings), compose.MaxHeadings-len(e.Headings))] {
		heading.Offset += len(e.Text) - len(block.Text)
		e.Headings = append(e.Headings, heading)
	}
}
