// Package html reads the text that a web page shows, and its metadata.
package html

import (
	"bytes"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

type reader struct {
	tokens     *html.Tokenizer
	out        compose.Writer
	extraction corpus.Extraction
	// opened is the element whose start tag was the last token, which is all that raw text needs.
	opened atom.Atom
	// These count open elements.
	preformatted, templates, drawings int
}

// Read takes a page in clean UTF-8. It builds no tree, so broken nesting costs no text.
// The title and the description are part of the text.
func Read(page []byte) *corpus.Extraction { return ReadFrames([][]byte{page}) }

// ReadFrames reads a page and then its frames as one document, with the first title.
func ReadFrames(pages [][]byte) *corpus.Extraction {
	var r reader
	for _, page := range pages {
		r.out.CloseHeading()
		r.out.Separate(compose.Paragraph)
		r = reader{tokens: html.NewTokenizer(bytes.NewReader(page)), out: r.out, extraction: r.extraction}
		r.readPage()
	}
	e := r.out.Finish(&r.extraction)
	if e.Title == "" && len(e.Headings) > 0 && e.Headings[0].Level == 1 {
		e.Title = e.Headings[0].Text
	}
	return e
}

func (r *reader) readPage() {
	r.tokens.AllowCDATA(true)
	for {
		switch r.tokens.Next() {
		case html.ErrorToken:
			return
		case html.TextToken:
			r.text()
		case html.StartTagToken:
			r.start(elementOf(r.tokens.Raw()))
		case html.SelfClosingTagToken:
			element := elementOf(r.tokens.Raw())
			r.tokens.NextIsNotRawText()
			r.start(element)
			r.end(element)
		case html.EndTagToken:
			r.end(elementOf(r.tokens.Raw()))
		case html.CommentToken, html.DoctypeToken:
		}
	}
}

func (r *reader) text() {
	switch {
	case r.templates > 0 || r.opened == atom.Script || r.opened == atom.Style || r.opened == atom.Iframe:
	case r.opened == atom.Title:
		title := r.tokens.Text()
		if r.extraction.Title == "" && r.drawings == 0 {
			r.extraction.Title = string(title)
		}
		r.out.Aside(title, compose.Line)
	case r.preformatted > 0:
		r.out.Verbatim(r.tokens.Text())
	default:
		r.out.Words(r.tokens.Text())
	}
}

func (r *reader) start(element atom.Atom) {
	r.opened = element
	r.nest(element, +1)
	if r.templates > 0 {
		return
	}
	r.out.Separate(gapAround(element))
	switch element {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		r.out.OpenHeading(int(element.String()[1] - '0'))
	case atom.Noscript, atom.Noframes, atom.Noembed:
		r.tokens.NextIsNotRawText()
	case atom.Img, atom.Area:
		if alt := r.attributes()[atom.Alt]; len(alt) > 0 {
			r.out.Aside(alt, compose.Space)
		}
	case atom.Meta:
		r.meta()
	default:
	}
}

func (r *reader) end(element atom.Atom) {
	r.opened = 0
	r.nest(element, -1)
	r.out.Separate(gapAround(element))
	switch element {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		r.out.CloseHeading()
	default:
	}
}

func (r *reader) nest(element atom.Atom, step int) {
	switch element {
	case atom.Pre, atom.Textarea, atom.Xmp, atom.Listing, atom.Plaintext:
		r.preformatted = max(0, r.preformatted+step)
	case atom.Template:
		r.templates = max(0, r.templates+step)
	case atom.Svg:
		r.drawings = max(0, r.drawings+step)
	default:
	}
}
