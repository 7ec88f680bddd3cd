// Package odf reads OpenDocument texts, spreadsheets and presentations.
package odf

import (
	"strconv"

	"garage/extract/office/internal/container"
	"garage/extract/office/internal/layout"
	"garage/extract/office/internal/xmlscan"
)

const (
	contentPart  = "content.xml"
	manifestPart = "META-INF/manifest.xml"
)

type scanner = xmlscan.Scanner

type reader struct {
	*container.Container
	out *layout.Layout
	// part is the one being read, which references start from.
	part   string
	styles layout.Styles
	// masters has the fixed text of each master page that has not been shown yet, and masterOf that page for a style.
	masters  map[string][]string
	masterOf map[string]string
	// masterOrder lists the master pages as the file does.
	masterOrder []string
	isMaster    bool
	changes     map[string]change
	// place names the slide or the cell being read. It is nil in a text.
	place   func() string
	unnamed int
}

// IsEncrypted reports whether the manifest says that parts need a password.
func IsEncrypted(c *container.Container) (encrypted bool) {
	c.ScanOptional(manifestPart, func(s *scanner) {
		for name := range s.Descendants() {
			encrypted = encrypted || name == "encryption-data"
		}
	})
	return encrypted
}

// Read lays out the document, whichever kind it is. It reports false if there is none.
func Read(c *container.Container, out *layout.Layout) (found bool) {
	if !c.Has(contentPart) {
		return false
	}
	r := &reader{
		Container: c, out: out, part: contentPart, styles: layout.Styles{},
		masters: map[string][]string{}, masterOf: map[string]string{}, changes: map[string]change{},
	}
	// The section takes any comments and notes on master pages.
	out.Section("", func() { c.ScanOptional("styles.xml", r.readStyles) })
	c.Scan(contentPart, func(s *scanner) {
		for name := range s.Descendants() {
			switch name {
			case "automatic-styles":
				r.readStyles(s)
			case "text":
				r.readText(s)
			case "spreadsheet":
				r.readSpreadsheet(s)
			case "presentation", "drawing":
				r.readPresentation(s)
			}
		}
	})
	c.ScanOptional("meta.xml", r.readMetadata)
	return true
}

func (r *reader) readText(s *scanner) {
	r.out.Section("", func() {
		r.blocks(s)
		for _, name := range r.masterOrder {
			r.showMaster(name)
		}
	})
}

func (r *reader) readPresentation(s *scanner) {
	declared, number := map[string]string{}, 0
	for name := range s.Children() {
		switch name {
		case "header-decl", "footer-decl":
			id := s.Attr("name")
			declared[id] = string(s.Text())
		case "page":
			number++
			r.Alive()
			r.place = func() string { return "slide " + strconv.Itoa(number) }
			master, margins := s.Attr("master-page-name"), declared[s.Attr("use-header-name")]+"\n"+declared[s.Attr("use-footer-name")]
			r.out.Section(r.place(), func() {
				r.out.Aside(func() { r.blocks(s) })
				r.out.Aside(func() { r.out.AddString(margins) })
				r.showMaster(master)
			})
		}
	}
}

func (r *reader) readMetadata(s *scanner) {
	var p layout.Properties
	fields := map[string]*string{
		"title": &p.Title, "initial-creator": &p.Creator, "creator": &p.LastEditor, "creation-date": &p.Created, "date": &p.Modified,
	}
	for name := range s.Descendants() {
		if field := fields[name]; field != nil {
			*field = string(s.Text())
		} else if name == "subject" || name == "keyword" || name == "description" {
			p.Summary = append(p.Summary, string(s.Text()))
		}
	}
	r.out.Describe(p)
}
