package apple

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// iwaReader walks a document from its root, so templates, masters and undone edits are never reached.
type iwaReader struct {
	objects
	out   *layout
	depth int
	// levels are the heading levels of the paragraph styles seen so far.
	levels map[objectID]int
	notes  []message
}

func readIWA(all objects, out *layout) {
	const rootID, show, sheets = 1, 2, 1
	r := &iwaReader{objects: all, out: out, levels: map[objectID]int{}}
	switch root := all[rootID]; {
	case root.kind == kindPagesDocument:
		r.pages(root.message)
	case root.kind == kindShowOrWorkbook && root.at(sheets) != nil:
		for sheet := range root.all(sheets) {
			r.sheet(r.take(sheet))
		}
	case root.kind == kindShowOrWorkbook:
		const slideTree, rootNode, nodes = 3, 1, 2
		tree := r.take(root.at(show)).at(slideTree)
		r.slides(slices.AppendSeq([]message{tree.at(rootNode)}, tree.all(nodes)))
	default:
		return
	}
	out.recognised = true
}

func (r *iwaReader) pages(document message) {
	const floating, body, section, zOrder = 3, 4, 5, 20
	const pageGroups, background, foreground, wrapped, drawable = 1, 2, 3, 4, 1
	sections := []message{document.at(section)}
	for entry := range r.get(document.at(body)).at(storageSections).all(tableEntries) {
		sections = append(sections, entry.at(entryObject))
	}
	r.storage(document.at(body), 0)
	for page := range r.take(document.at(floating)).all(pageGroups) {
		for _, layer := range [...]protowire.Number{background, wrapped, foreground} {
			for entry := range page.all(layer) {
				r.drawable(entry.at(drawable))
			}
		}
	}
	r.drawables(r.take(document.at(zOrder)).message, drawable)
	for _, note := range r.notes {
		r.storage(note, 0)
	}
	for _, section := range sections {
		r.section(r.take(section).message)
	}
}

func (r *iwaReader) section(section message) {
	const firstPage, evenPages, oddPages = 23, 24, 25
	const headers, footers, drawables = 1, 2, 3
	for _, pages := range [...]protowire.Number{firstPage, evenPages, oddPages} {
		template := r.take(section.at(pages)).message
		r.headersAndFooters(template, headers, footers)
		r.drawables(template, drawables)
	}
}

func (r *iwaReader) headersAndFooters(owner message, fields ...protowire.Number) {
	for _, field := range fields {
		for storage := range owner.all(field) {
			r.out.headerOrFooter(r.plainText(storage))
		}
	}
}

func (r *iwaReader) sheet(sheet object) {
	const name, drawables, oldHeader, oldFooter, headers, footers = 1, 2, 15, 16, 18, 19
	if sheet.kind == kindFormSheet || sheet.kind == 0 {
		return // A form shows a table of another sheet.
	}
	r.out.startSheet(sheet.text(name))
	r.drawables(sheet.message, drawables)
	r.headersAndFooters(sheet.message, oldHeader, oldFooter, headers, footers)
}

// slides reads the nodes of the outline, each before its children.
func (r *iwaReader) slides(nodes []message) {
	const children, content = 1, 2
	slices.Reverse(nodes)
	for len(nodes) > 0 && !r.out.stopped() {
		node, rest := r.take(nodes[len(nodes)-1]), len(nodes)-1
		nodes = slices.AppendSeq(nodes[:rest], node.all(children))
		slices.Reverse(nodes[rest:])
		if slide := node.at(content); slide != nil {
			r.slide(r.take(slide).message)
		}
	}
}

func (r *iwaReader) slide(slide message) {
	const title, body, drawables, note, noteStorage = 5, 6, 7, 27, 1
	r.out.startSlide()
	r.shape(r.take(slide.at(title)).at(super), 1)
	r.drawable(slide.at(body))
	r.drawables(slide, drawables)
	r.storage(r.take(slide.at(note)).at(noteStorage), 0)
}
