package ooxml

import (
	"cmp"
	"slices"
	"strconv"

	"garage/extract/internal/compose"
	"garage/extract/office/internal/layout"
)

// readPresentation reads the slides in the order in which they are shown, hidden ones included.
func (f *file) readPresentation(s *scanner, links links) {
	authors := f.readNames(slices.Concat(links.byKind["commentAuthors"], links.byKind["authors"]), "name")
	number := 0
	for name := range s.Children() {
		if name != "sldIdLst" {
			continue
		}
		for range s.Children() {
			number++
			f.Alive()
			place := "slide " + strconv.Itoa(number)
			f.out.Section(place, func() {
				f.scanStory(links.byID[s.Attr(":id")], func(r *story, s *scanner) {
					r.readSlide(s)
					for _, part := range r.links.byKind["comments"] {
						f.Scan(part, func(s *scanner) { r.readSlideComments(s, place, "", authors) })
					}
				})
			})
		}
	}
}

// readNames reads lists of people by their ids.
func (f *file) readNames(parts []string, attribute string) map[string]string {
	names := map[string]string{}
	for _, part := range parts {
		f.Scan(part, func(s *scanner) {
			for range s.Children() {
				names[s.Attr("id")] = s.Attr(attribute)
			}
		})
	}
	return names
}

// readSlide puts the title first, wherever it lies among the shapes.
func (r *story) readSlide(s *scanner) {
	r.out.Aside(func() {
		for name := range s.Descendants() {
			if name != "sp" {
				r.element(s, name)
				continue
			}
			r.readShape(s, func(placeholder string) {
				switch placeholder {
				case "title", "ctrTitle":
					r.out.Title(func() { r.content(s) })
				default:
					r.content(s)
				}
			})
		}
	})
	r.out.Aside(func() { r.scanStory(r.links.first("notesSlide"), (*story).content) })
	r.readBackdrop(r.links.first("slideLayout"))
}

// readShape leaves the shape's text to read, with the type of placeholder that it is, or "".
func (r *story) readShape(s *scanner, read func(placeholder string)) {
	placeholder := ""
	for name := range s.Descendants() {
		switch name {
		case "ph":
			placeholder = cmp.Or(s.Attr("type"), "obj")
		case "txBody":
			read(placeholder)
		case "blip":
			r.readObject(s, name)
		}
	}
}

// readBackdrop adds the fixed text of a layout and its master, on the first slide that shows it.
// Their placeholders hold only prompts, and their pictures are decoration.
func (f *file) readBackdrop(part string) {
	if !f.IsNew(part) {
		return
	}
	f.scanStory(part, func(r *story, s *scanner) {
		master, isLayout := r.links.first("slideMaster"), s.Name() == "sldLayout"
		r.links = links{}
		f.out.Aside(func() {
			for name := range s.Descendants() {
				if name != "sp" {
					continue
				}
				r.readShape(s, func(placeholder string) {
					if placeholder == "" {
						r.content(s)
					}
				})
			}
		})
		if isLayout {
			f.readBackdrop(master)
		}
	})
}

// readSlideComments reads a list of comments or replies, in the old format or the threaded one.
func (r *story) readSlideComments(s *scanner, place, parent string, authors map[string]string) {
	oldID := func() string { return s.Attr("authorId") + "/" + s.Attr("idx") }
	for range s.Children() {
		remark := &layout.Remark{
			ID: cmp.Or(s.Attr("id"), oldID()), ParentID: parent, Place: place, Author: authors[s.Attr("authorId")],
			Time:     compose.Date(cmp.Or(s.Attr("dt"), inUTC(s.Attr("created")))),
			Resolved: s.Attr("status") == "resolved" || s.Attr("status") == "closed",
		}
		r.out.Remark(remark)
		for name := range s.Descendants() {
			switch name {
			case "text":
				remark.Words = string(s.Text())
			case "txBody":
				remark.Words = r.plain(s)
			case "parentCm":
				remark.ParentID = oldID()
			case "replyLst":
				r.readSlideComments(s, place, remark.ID, authors)
			}
		}
	}
}
