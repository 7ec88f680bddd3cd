// Package epub reads the chapters of an EPUB book in reading order.
package epub

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"garage/extract/html"
	"garage/extract/office/internal/container"
	"garage/extract/office/internal/layout"
	"garage/extract/office/internal/xmlscan"
	"garage/internal/corpus"
)

const indexPart = "META-INF/container.xml"

type scanner = xmlscan.Scanner

var errDRM = corpus.Refuse(corpus.Encrypted, "the book is locked with DRM")

type item struct{ part, mediaType string }

// Is reports whether the container holds a book.
func Is(c *container.Container) bool { return c.Has(indexPart) }

// Read lays out the book.
func Read(c *container.Container, out *layout.Layout) error {
	var root string
	c.Scan(indexPart, func(s *scanner) {
		for name := range s.Descendants() {
			if name == "rootfile" && root == "" {
				root = c.Resolve("", s.Attr("full-path"))
			}
		}
	})
	var spine []item
	var properties layout.Properties
	c.Scan(root, func(s *scanner) { spine, properties = readPackage(c, s, root) })
	locked := lockedParts(c)
	if slices.ContainsFunc(spine, func(i item) bool { return locked[i.part] }) {
		return errDRM
	}
	for _, chapter := range spine {
		c.Alive()
		if strings.HasPrefix(chapter.mediaType, "image/") && chapter.mediaType != "image/svg+xml" {
			out.Append(&corpus.Extraction{Text: c.Picture(chapter.part)})
		} else if !c.Has(chapter.part) || c.IsNew(chapter.part) {
			readChapter(c, out, chapter.part)
		}
	}
	out.Describe(properties)
	return nil
}

func readPackage(c *container.Container, s *scanner, root string) (spine []item, p layout.Properties) {
	items := map[string]item{}
	var order []string
	for name := range s.Descendants() {
		switch name {
		case "title":
			p.Title = cmp.Or(p.Title, string(s.Text()))
		case "creator":
			p.Creator += string(s.Text()) + ";"
		case "date":
			p.Created = cmp.Or(p.Created, wholeDate(strings.TrimSpace(string(s.Text()))))
		case "subject", "description":
			p.Summary = append(p.Summary, string(html.Read(s.Text()).Text))
		case "item":
			items[s.Attr("id")] = item{c.Resolve(root, s.Attr("href")), s.Attr("media-type")}
		case "itemref":
			order = append(order, s.Attr("idref"))
		}
	}
	for _, id := range order {
		if chapter, ok := items[id]; ok {
			spine = append(spine, chapter)
		}
	}
	return spine, p
}

// wholeDate completes a year, or a year and a month.
func wholeDate(date string) string {
	const first = "0000-01-01"
	return date + first[min(len(date), len(first)):]
}

// lockedParts lists what is encrypted. Fonts are often listed only because they are obfuscated, but are never read.
func lockedParts(c *container.Container) map[string]bool {
	locked := map[string]bool{}
	c.ScanOptional("META-INF/encryption.xml", func(s *scanner) {
		for name := range s.Descendants() {
			if name == "CipherReference" {
				locked[c.Resolve("", s.Attr("URI"))] = true
			}
		}
	})
	return locked
}

func readChapter(c *container.Container, out *layout.Layout, part string) {
	page := c.Decode(c.Bytes(part), "")
	// Each chapter's head repeats the title of the book.
	if _, body, ok := bytes.Cut(page, []byte("</head>")); ok {
		page = body
	}
	out.Append(html.Read(page))
	if !bytes.Contains(page, []byte("<im")) {
		return
	}
	// A chapter need not be well formed to be read, so a fault costs only its pictures.
	_ = xmlscan.Scan(bytes.NewReader(page), func(s *scanner) {
		for name := range s.Descendants() {
			if name == "img" || name == "image" {
				out.Append(&corpus.Extraction{Text: c.Picture(c.Resolve(part, cmp.Or(s.Attr("src"), s.Attr("href"))))})
			}
		}
	})
}
