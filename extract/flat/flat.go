// Package flat reads the Office documents that are one XML file: those of Word and Excel 2003, and flat OpenDocument.
package flat

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"

	"garage/extract/internal/cellformat"
	"garage/extract/internal/compose"
	"garage/extract/text"
	"garage/internal/corpus"
)

const (
	// maxColumns bounds the empty cells that an index or a repeat count can ask for.
	maxColumns = 256
	// wrapColumns bounds the memory of a row that never ends.
	wrapColumns = 1 << 16
)

type reader struct {
	out        compose.Writer
	extraction corpus.Extraction
	// These count open elements.
	texts, cells, hidden int
	row                  []string
	cell                 []byte
	// span is how many columns the open cell takes.
	span int
	// field is the name of the element whose start tag was the last token.
	field string
	// dataType is Excel's type of the open cell.
	dataType string
}

// Read takes a document in clean UTF-8. From a syntax error on, it keeps the source.
func Read(source []byte) *corpus.Extraction {
	decoder := text.NewXMLDecoder(source)
	var r reader
	for !r.out.Full() {
		offset := decoder.InputOffset()
		token, err := decoder.RawToken()
		if err != nil {
			r.out.Row(append(r.row, string(r.cell)))
			r.out.Verbatim(source[offset:])
			if !errors.Is(err, io.EOF) {
				r.extraction.Caveat = "damaged: its XML is broken, so the rest was kept as it stands"
			}
			break
		}
		switch token := token.(type) {
		case xml.StartElement:
			r.start(token)
		case xml.EndElement:
			r.end(token.Name)
		case xml.CharData:
			r.characters(token)
		}
	}
	return r.out.Finish(&r.extraction)
}

func (r *reader) start(element xml.StartElement) {
	r.field = element.Name.Local
	r.nest(element.Name, +1)
	switch element.Name.Local {
	case "Worksheet", "table", "page":
		if name := attribute(element, "name"); name != "" && r.cells == 0 {
			r.out.Place(name)
		}
	case "p":
		r.separate(compose.Paragraph)
	case "Data":
		r.dataType = attribute(element, "Type")
	case "h":
		if r.cells == 0 {
			r.out.OpenHeading(max(1, number(element, "outline-level")))
		}
	case "s", "tab", "br", "line-break", "Comment", "note-body", "note-citation":
		r.separate(compose.Space)
	case "Cell", "tc", "table-cell", "covered-table-cell":
		if r.cells++; r.cells == 1 {
			r.padTo(number(element, "Index") - 1)
			r.span = cmp.Or(number(element, "number-columns-repeated"), 1+number(element, "MergeAcross"))
		}
	}
}

func (r *reader) end(name xml.Name) {
	r.field = ""
	r.nest(name, -1)
	switch name.Local {
	case "p", "h":
		r.out.CloseHeading()
		r.separate(compose.Paragraph)
	case "Cell", "tc", "table-cell", "covered-table-cell":
		if r.cells = max(0, r.cells-1); r.cells == 0 {
			r.row, r.cell, r.dataType = append(r.row, shown(string(r.cell), r.dataType)), r.cell[:0], ""
			r.padTo(len(r.row) + r.span - 1)
		}
		if len(r.row) >= wrapColumns {
			r.endRow()
		}
	case "Row", "tr", "table-row":
		if r.cells == 0 {
			r.endRow()
		}
	}
}

func (r *reader) endRow() {
	r.out.Row(r.row)
	r.row = r.row[:0]
}

// nest follows the elements that hold text, and those within them whose content is not shown.
func (r *reader) nest(name xml.Name, step int) {
	switch name.Local {
	case "Data", "t":
		r.texts = max(0, r.texts+step)
	case "p", "h":
		if name.Space == "text" {
			r.texts = max(0, r.texts+step)
		}
	case "binary-data", "tracked-changes", "Fallback", "glossaryDocument":
		r.hidden = max(0, r.hidden+step)
	}
}

func (r *reader) characters(data []byte) {
	switch {
	case r.hidden > 0:
	case r.texts > 0 && r.cells > 0:
		r.cell = append(r.cell, data...)
	case r.texts > 0:
		r.out.Words(data)
	case strings.EqualFold(r.field, "title"):
		r.extraction.Title = cmp.Or(r.extraction.Title, string(bytes.TrimSpace(data)))
	case r.field == "Author" || r.field == "initial-creator":
		r.extraction.Authors = append(r.extraction.Authors, string(data))
	}
}

func shown(cell, dataType string) string {
	if value, err := strconv.ParseFloat(cell, 64); dataType == "Number" && err == nil {
		return cellformat.Format(value, "General", false)
	}
	if dataType == "DateTime" {
		return strings.NewReplacer("T00:00:00.000", "", ".000", "", "T", " ").Replace(cell)
	}
	return cell
}

func (r *reader) separate(gap compose.Gap) {
	if r.cells == 0 {
		r.out.Separate(gap)
	} else {
		r.cell = append(r.cell, '\n')
	}
}

func (r *reader) padTo(columns int) {
	for len(r.row) < min(columns, maxColumns) {
		r.row = append(r.row, "")
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if strings.EqualFold(a.Name.Local, name) {
			return a.Value
		}
	}
	return ""
}

func number(element xml.StartElement, name string) int {
	n, _ := strconv.Atoi(attribute(element, name))
	return n
}
