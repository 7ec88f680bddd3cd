// Package ooxml reads Word, Excel and PowerPoint files of Office Open XML, transitional and strict.
package ooxml

import (
	"cmp"
	"path"

	"garage/extract/office/internal/container"
	"garage/extract/office/internal/layout"
	"garage/extract/office/internal/xmlscan"
)

type scanner = xmlscan.Scanner

// file is what the readers of one file share.
type file struct {
	*container.Container
	out *layout.Layout
	// styles is nil except in a Word file.
	styles func() layout.Styles
}

// links are a part's relationships. A kind is the last word of the type, which both editions share.
type links struct {
	byID   map[string]string
	byKind map[string][]string
}

func (l links) first(kind string) string {
	if len(l.byKind[kind]) == 0 {
		return ""
	}
	return l.byKind[kind][0]
}

func (f *file) linksOf(part string) links {
	l := links{map[string]string{}, map[string][]string{}}
	folder, name := path.Split(part)
	f.ScanOptional(folder+"_rels/"+name+".rels", func(s *scanner) {
		for range s.Children() {
			if s.Attr("TargetMode") != "External" {
				kind, target := path.Base(s.Attr("Type")), f.Resolve(part, s.Attr("Target"))
				l.byID[s.Attr("Id")], l.byKind[kind] = target, append(l.byKind[kind], target)
			}
		}
	})
	return l
}

// Read lays out the document, whichever of the three kinds it is. It reports false if there is none.
func Read(c *container.Container, out *layout.Layout) (found bool) {
	f := &file{Container: c, out: out}
	root := f.linksOf("")
	// The usual names serve when the relationships were cut off.
	for _, main := range []string{root.first("officeDocument"), "word/document.xml", "xl/workbook.xml", "ppt/presentation.xml"} {
		if !c.Has(main) || path.Ext(main) == ".bin" {
			continue
		}
		c.Scan(main, func(s *scanner) {
			found = true
			switch s.Name() {
			case "document":
				f.readDocument(s, f.linksOf(main))
			case "workbook":
				f.readWorkbook(s, f.linksOf(main))
			case "presentation":
				f.readPresentation(s, f.linksOf(main))
			default:
				found = false
			}
		})
		c.ScanOptional(cmp.Or(root.first("core-properties"), "docProps/core.xml"), f.readProperties)
		break
	}
	return found
}

func (f *file) readProperties(s *scanner) {
	var p layout.Properties
	fields := map[string]*string{
		"title": &p.Title, "creator": &p.Creator, "lastModifiedBy": &p.LastEditor, "created": &p.Created, "modified": &p.Modified,
	}
	for name := range s.Children() {
		if field := fields[name]; field != nil {
			*field = string(s.Text())
		} else if name == "subject" || name == "keywords" || name == "description" {
			p.Summary = append(p.Summary, string(s.Text()))
		}
	}
	f.out.Describe(p)
}
