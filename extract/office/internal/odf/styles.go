package odf

import (
	"garage/extract/internal/flow"
	"garage/extract/office/internal/layout"
)

func (r *reader) readStyles(s *scanner) {
	for name := range s.Descendants() {
		switch name {
		case "style":
			r.readStyle(s)
		case "master-page":
			r.readMaster(s)
		}
	}
}

func (r *reader) readStyle(s *scanner) {
	switch name := s.Attr("name"); s.Attr("family") {
	case "table":
		r.masterOf[name] = s.Attr("master-page-name")
	case "paragraph":
		level := flow.HeadingLevel(s.Int("default-outline-level", 0) - 1)
		if name == "Title" {
			level = 1
		}
		// An empty level stops a style from inheriting one.
		hasLevel := level > 0 || s.AttrBytes("default-outline-level") != nil
		r.styles[name] = layout.Style{Parent: s.Attr("parent-style-name"), Level: level, HasLevel: hasLevel}
	}
	s.Skip()
}

// readMaster keeps a master page's headers, footers and fixed shapes, but not the prompts in its placeholders.
func (r *reader) readMaster(s *scanner) {
	master := s.Attr("name")
	r.isMaster, r.masterOrder = true, append(r.masterOrder, master)
	for name := range s.Children() {
		class := s.Attr("class")
		if name != "notes" && s.Attr("display") != "false" && (class == "" || class == "header" || class == "footer") {
			r.masters[master] = append(r.masters[master], r.out.Plain(func() { r.blocks(s) }))
		}
	}
	r.isMaster = false
}

// showMaster adds a master page's text the first time that it is used.
func (r *reader) showMaster(name string) {
	for _, text := range r.masters[name] {
		r.out.Aside(func() { r.out.AddString(text) })
	}
	delete(r.masters, name)
}
