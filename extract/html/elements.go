package html

import (
	"bytes"

	"golang.org/x/net/html/atom"

	"garage/extract/internal/compose"
)

// elementOf names the element of a raw tag. Unlike Tokenizer.TagName, it allocates nothing.
func elementOf(tag []byte) atom.Atom {
	var buffer [16]byte
	name := buffer[:0]
	for _, c := range bytes.TrimPrefix(tag[1:], []byte("/")) {
		if c <= ' ' || c == '/' || c == '>' || len(name) == len(buffer) {
			break
		}
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		name = append(name, c)
	}
	return atom.Lookup(name)
}

// gapAround is how a browser sets an element apart. Unknown elements are inline.
func gapAround(element atom.Atom) compose.Gap {
	switch element {
	case atom.P, atom.Pre, atom.Blockquote, atom.Table, atom.Ul, atom.Ol, atom.Dl, atom.Hr, atom.Figure, atom.Body,
		atom.Article, atom.Section, atom.Aside, atom.Nav, atom.Header, atom.Footer, atom.Main, atom.Form,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return compose.Paragraph
	case atom.Div, atom.Br, atom.Li, atom.Dt, atom.Dd, atom.Tr, atom.Caption, atom.Figcaption, atom.Address,
		atom.Center, atom.Details, atom.Summary, atom.Dialog, atom.Fieldset, atom.Legend, atom.Menu, atom.Option,
		atom.Textarea, atom.Xmp, atom.Listing, atom.Plaintext, atom.Noscript, atom.Noframes:
		return compose.Line
	case atom.Td, atom.Th:
		return compose.Cell
	case atom.Button, atom.Input, atom.Label, atom.Select, atom.Img, atom.Svg, atom.Iframe, atom.Rt:
		return compose.Space
	default:
		return compose.None
	}
}

// attributes returns those of the current tag.
func (r *reader) attributes() map[atom.Atom][]byte {
	attributes := map[atom.Atom][]byte{}
	for more := true; more; {
		var name, value []byte
		name, value, more = r.tokens.TagAttr()
		if string(name) == "property" {
			name = []byte("name") // Open Graph's spelling.
		}
		attributes[atom.Lookup(name)] = value
	}
	return attributes
}

func (r *reader) meta() {
	attributes := r.attributes()
	content := attributes[atom.Content]
	switch string(bytes.ToLower(attributes[atom.Name])) {
	case "author", "dc.creator", "dcterms.creator", "citation_author":
		r.extraction.Authors = append(r.extraction.Authors, string(content))
	case "date", "created", "dc.date", "dcterms.date", "dcterms.created", "article:published_time", "citation_date":
		if r.extraction.Date.IsZero() {
			r.extraction.Date = compose.Date(string(content))
		}
	case "description", "keywords":
		r.out.Aside(content, compose.Line)
	}
}
