package ooxml

import (
	"slices"
	"strings"
	"sync"

	"garage/extract/internal/flow"
	"garage/extract/office/internal/layout"
)

// readDocument reads a Word file: the body, then notes, headers and footers, then comments.
func (f *file) readDocument(s *scanner, links links) {
	f.styles = sync.OnceValue(func() layout.Styles { return f.readStyles(links.first("styles")) })
	f.out.Section("", func() {
		(&story{file: f, links: links}).content(s)
		for _, part := range slices.Concat(links.byKind["footnotes"], links.byKind["endnotes"], links.byKind["header"], links.byKind["footer"]) {
			f.out.Aside(func() { f.scanStory(part, (*story).content) })
		}
		f.readDocumentComments(links)
	})
}

func (f *file) readDocumentComments(links links) {
	// Threads know a comment by its last paragraph.
	byParagraph := map[string]*layout.Remark{}
	f.scanStory(links.first("comments"), func(r *story, s *scanner) {
		for range s.Children() {
			remark := &layout.Remark{ID: s.Attr("id"), Author: s.Attr("author"), Time: timeOf(s)}
			remark.Words = r.plain(s)
			byParagraph[r.paragraphID] = remark
			f.out.Remark(remark)
		}
	})
	delete(byParagraph, "")
	f.Scan(links.first("commentsExtended"), func(s *scanner) {
		for range s.Children() {
			if remark := byParagraph[s.Attr("paraId")]; remark != nil {
				remark.Resolved = s.Bool("done")
				if parent := byParagraph[s.Attr("paraIdParent")]; parent != nil {
					remark.ParentID = parent.ID
				}
			}
		}
	})
}

func (f *file) readStyles(part string) layout.Styles {
	all := layout.Styles{}
	f.Scan(part, func(s *scanner) {
		for name := range s.Children() {
			if name == "style" && s.Attr("type") != "character" {
				id := s.Attr("styleId")
				all[id] = readStyle(s)
			}
		}
	})
	return all
}

func readStyle(s *scanner) (style layout.Style) {
	for name := range s.Descendants() {
		switch name {
		case "name":
			style.Level = flow.StyleLevel(s.Attr("val"))
			if strings.EqualFold(s.Attr("val"), "Title") {
				style.Level = 1
			}
			style.HasLevel = style.Level > 0
		case "basedOn":
			style.Parent = s.Attr("val")
		case "outlineLvl":
			style.Level, style.HasLevel = flow.HeadingLevel(s.Int("val", -1)), true
		case "rPr", "pPrChange", "tblStylePr":
			s.Skip()
		}
	}
	return style
}
