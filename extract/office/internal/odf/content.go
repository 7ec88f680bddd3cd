package odf

import (
	"cmp"
	"path"
	"strings"

	"garage/extract/internal/flow"
	"garage/extract/office/internal/xmlscan"
)

// blocks reads content in which only paragraphs hold text.
func (r *reader) blocks(s *scanner) {
	for name := range s.Descendants() {
		r.block(s, name)
	}
}

// block reads an element, or leaves it for the caller's loop to enter.
func (r *reader) block(s *scanner, name string) {
	switch name {
	case "p", "h":
		level := r.styles.Level(s.Attr("style-name"))
		if name == "h" {
			level = flow.HeadingLevel(min(s.Int("outline-level", int(cmp.Or(level, 1))), 9) - 1)
		}
		r.inline(s)
		r.out.EndParagraph(level)
	case "table-row":
		r.out.Row(func() { r.blocks(s) })
	case "table-cell", "covered-table-cell":
		repeats := s.Int("number-columns-repeated", 1)
		r.out.Cell(1)
		r.blocks(s)
		r.out.Cell(repeats - 1)
	case "frame":
		r.readFrame(s)
	case "title", "desc":
		// In a chart, a title holds paragraphs and a description is a cell's address.
		if r.part == contentPart && !r.isMaster {
			r.out.InsetText(s.Text())
		}
	case "image", "object", "object-ole":
		r.readObject(s, name)
	case "annotation":
		r.readAnnotation(s)
	case "tracked-changes":
		r.readChanges(s)
	case "change", "change-start", "change-end":
		r.stepChange(name, s.Attr("change-id"))
	case "note-citation", "binary-data", "forms", "label-separator":
		s.Skip()
	}
}

// inline reads the content of a paragraph.
func (r *reader) inline(s *scanner) {
	for name := range s.Content() {
		switch name {
		case xmlscan.CharData:
			r.out.AddWrapped(s.Chars())
		case "s":
			r.out.AddString(" ")
		case "tab":
			r.out.AddString("\t")
		case "line-break":
			r.out.AddString("\n")
		case "number":
			r.inline(s)
			r.out.AddString(" ")
		case "note":
			r.out.Aside(func() { r.blocks(s) })
		case "frame", "custom-shape", "g", "rect", "ellipse", "circle", "line", "polygon", "polyline", "path", "caption", "connector":
			r.readShape(s)
		case "annotation", "change", "change-start", "change-end":
			r.block(s, name)
		case "annotation-end":
			r.out.End(s.Attr("name"))
		case "page-number", "page-count", "sheet-name", "date", "time", "title", "file-name":
			// On a master page these hold stand-ins, such as "???".
			if !r.isMaster {
				r.inline(s)
			}
		case "ruby-text", "script":
		default:
			r.inline(s)
		}
	}
}

// readShape reads a shape that is anchored in a paragraph. One in a header is part of the header's text.
func (r *reader) readShape(s *scanner) {
	if r.isMaster {
		r.out.AddString("\n")
		r.blocks(s)
		return
	}
	r.out.Inset(func() { r.blocks(s) })
}

func (r *reader) readFrame(s *scanner) {
	switch s.Attr("class") {
	case "title":
		r.out.Title(func() { r.blocks(s) })
	case "page-number":
		s.Skip()
	}
}

func (r *reader) readObject(s *scanner, kind string) {
	reference := s.Attr("href")
	part := r.Resolve(r.part, reference)
	switch content := path.Join(part, contentPart); {
	case reference == "" || r.isMaster:
	case kind == "image":
		// A replacement only shows an object that is read itself.
		if !strings.HasPrefix(part, "ObjectReplacements/") {
			r.out.InsetText(r.Picture(part))
		}
	case kind == "object-ole":
		r.Attach(part)
	case r.IsNew(content):
		// A chart or another document, whose parts lie in a folder.
		inner := *r
		inner.part = content
		r.out.Inset(func() { r.Scan(content, inner.blocks) })
	}
}
