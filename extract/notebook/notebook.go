// Package notebook reads Jupyter notebooks, in formats 3 and 4.
package notebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"strings"
	"sync"

	"garage/extract/html"
	"garage/extract/internal/compose"
	"garage/extract/text"
	"garage/internal/corpus"
)

type notebook struct {
	Cells      []cell
	Worksheets []struct{ Cells []cell }
	Metadata   struct {
		Title   string
		Authors []struct{ Name string }
	}
}

type cell struct {
	Type          string `json:"cell_type"`
	Level         int
	Source, Input multiline
	Outputs       []output
}

type output struct {
	Text, HTML multiline
	Data       struct {
		Plain    multiline `json:"text/plain"`
		Markdown multiline `json:"text/markdown"`
		HTML     multiline `json:"text/html"`
	}
	Error   string `json:"ename"`
	Message string `json:"evalue"`
}

// multiline is a string, which a notebook may store as a list of lines.
type multiline string

func (m *multiline) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(m))
	}
	var lines []string
	err := json.Unmarshal(data, &lines)
	*m = multiline(strings.Join(lines, ""))
	return err
}

// Read takes a notebook in clean UTF-8, and writes each cell and then its text outputs.
func Read(source []byte) *corpus.Extraction {
	var book notebook
	err := json.Unmarshal(source, &book)
	// The decoder goes on past a value of the wrong type, and metadata is free-form.
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.HasPrefix(strings.ToLower(mistyped.Field), "metadata") {
		err = nil
	}
	if err != nil || book.Cells == nil && book.Worksheets == nil {
		return salvage(source)
	}
	for _, sheet := range book.Worksheets {
		book.Cells = append(book.Cells, sheet.Cells...)
	}
	e := &corpus.Extraction{Title: book.Metadata.Title}
	for _, author := range book.Metadata.Authors {
		e.Authors = append(e.Authors, author.Name)
	}
	for _, c := range book.Cells {
		switch c.Type {
		case "markdown":
			addMarkdown(e, c.Source)
		case "heading":
			addMarkdown(e, multiline(strings.Repeat("#", min(max(c.Level, 1), 6)))+" "+c.Source)
		default:
			addBlock(e, []byte(c.Source+c.Input))
		}
		for _, o := range c.Outputs {
			addBlock(e, o.shown())
		}
	}
	return e
}

// shown is an output's text. One such as "<Figure size 640x480>" only stands in for a richer form.
func (o output) shown() []byte {
	plain := bytes.TrimSpace([]byte(cmp.Or(o.Data.Markdown, o.Data.Plain, o.Text)))
	isStandIn := bytes.HasPrefix(plain, []byte("<")) && bytes.HasSuffix(plain, []byte(">")) && !bytes.Contains(plain, []byte("\n"))
	switch {
	case o.Error != "":
		return []byte(o.Error + ": " + o.Message)
	case len(plain) == 0 || isStandIn:
		return html.Read([]byte(o.Data.HTML + o.HTML)).Text
	}
	return plain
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
