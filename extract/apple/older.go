package apple

import (
	"archive/zip"
	"cmp"
	"strings"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

// xmlReader reads the format of iWork '05 to '09.
type xmlReader struct {
	out *layout
	// These are by identifier.
	levels      map[string]int
	attachments map[string]*element
	anchors     map[string]string
}

func readXML(b *bundle, index *zip.File, out *layout) {
	source := b.read(index)
	if strings.HasSuffix(index.Name, ".gz") {
		source = b.gunzip(source)
	}
	root := parseTree(b, source, out.alive)
	if root == nil || root.name != "document" && root.name != "presentation" {
		return
	}
	out.recognised = true
	r := xmlReader{out: out, levels: map[string]int{}, attachments: map[string]*element{}, anchors: map[string]string{}}
	for style := range root.child("stylesheet").all("paragraphstyle") {
		level := cmp.Or(styleLevel(style.attribute("name")), r.levels[style.attribute("parent-ident")])
		r.levels[style.attribute("ID")], r.levels[style.attribute("ident")] = level, level
		delete(r.levels, "")
	}
	for field := range root.all("annotation-field") {
		r.anchors[field.attribute("ID")] = field.words()
	}
	metadata := root.child("metadata")
	out.extraction.Title = metadata.child("title").find("string").attribute("string")
	for author := range metadata.child("authors").all("string") {
		out.extraction.Authors = append(out.extraction.Authors, author.attribute("string"))
	}
	for _, part := range [...]string{"slide-list", "workspace-array", "text-storage", "drawables", "headers", "footers", "annotations"} {
		r.read(root.child(part), 0)
	}
}

// read writes an element. A level makes its paragraphs headings.
func (r *xmlReader) read(e *element, level int) {
	if e == nil || r.out.stopped() {
		return
	}
	switch e.name {
	case "stylesheet", "footnotes", "slide-number-placeholder":
		return
	case "slide":
		r.out.startSlide()
	case "workspace":
		r.out.startSheet(e.attribute("workspace-name"))
	case "title-placeholder":
		level = 1
	case "attachment":
		r.attachments[e.attribute("ID")] = e
		return
	case "p":
		r.paragraph(e, level)
		return
	case "header", "footer":
		r.out.headerOrFooter(e.words())
		return
	case "sticky-note", "annotation":
		r.out.remark(corpus.Comment{Kind: corpus.Remark, Anchor: r.anchors[e.attribute("target")]}, e.words())
		return
	case "tabular-model":
		r.table(e)
		return
	case "chart-name":
		r.out.paragraph(e.attribute("string"), 0)
	case "chart-column_names", "chart-row_names":
		var names []string
		for name := range e.all("string") {
			names = append(names, name.attribute("string"))
		}
		r.out.paragraph(strings.Join(names, "\t"), 0)
	}
	for _, child := range e.children {
		r.read(child, level)
	}
	// Notes are stored before the text that they belong to.
	r.read(e.child("footnotes").child("text-storage"), 0)
	r.read(e.child("footnotes").child("text-body"), 0)
}

func (r *xmlReader) paragraph(p *element, level int) {
	r.out.paragraph(p.words(), cmp.Or(level, r.levels[p.attribute("style")]))
	for reference := range p.all("attachment-ref") {
		if attachment, ok := r.attachments[reference.attribute("IDREF")]; ok {
			delete(r.attachments, reference.attribute("IDREF"))
			for _, child := range attachment.children {
				r.read(child, 0)
			}
		}
	}
}

// table reads cells that each give their distance from the one before, on a grid of 256 columns.
// Before iWork '09, each gives its row and column instead.
func (r *xmlReader) table(model *element) {
	const gridWidth = 256
	if model.attribute("name-is-visible") == "true" {
		r.out.paragraph(model.attribute("name"), 2)
	}
	source := model.find("datasource")
	if source == nil {
		return
	}
	r.out.Separate(compose.Paragraph)
	var row []string
	position := 0
	for _, cell := range source.children {
		next := position + 1
		switch {
		case cell.name == "":
			continue
		case cell.attribute("col") != "":
			next = int(cell.number("row"))*gridWidth + int(cell.number("col"))
		case cell.attribute("ct") != "":
			next = position + int(cell.number("ct"))
		}
		if next/gridWidth != position/gridWidth {
			r.out.Row(row)
			row = row[:0]
		}
		for position = next; len(row) < position%gridWidth; {
			row = append(row, "")
		}
		row = append(row, cellText(cell))
	}
	r.out.Row(row)
}

func cellText(cell *element) string {
	switch cell.name {
	case "f":
		if result := cell.child("r"); result != nil && len(result.children) > 0 {
			return cellText(result.children[0])
		}
	case "pm":
		for _, choice := range cmp.Or(cell.child("menu-choices"), cell).children {
			if choice.attribute("ID") == cell.child("proxied-cell-ref").attribute("IDREF") {
				return cellText(choice)
			}
		}
	case "du":
		return showDuration(cell.number("du"))
	case "b", "rb", "cb":
		return showTruth(cell.attribute("v") == "true" || cell.number("v") > 0)
	default:
		if cell.attribute("cell-date") != "" {
			return showDate(cell.number("cell-date"))
		}
		if cell.attribute("v") != "" {
			return showNumber(cell.number("v"))
		}
		return cmp.Or(cell.child("ct").attribute("s"), cell.child("ct").words())
	}
	return ""
}
