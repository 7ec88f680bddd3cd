package apple

import (
	"encoding/xml"
	"iter"
	"strconv"
	"strings"

	"garage/extract/text"
)

// element is a node of an XML tree, by local name. One without a name is text. A nil element is empty.
type element struct {
	name, text string
	attributes []xml.Attr
	children   []*element
}

// parseTree returns the root element, with as much below it as can be read.
func parseTree(b *bundle, source []byte, alive func()) *element {
	const nodeBytes, attributeBytes, tokensPerSign = 100, 60, 100_000
	decoder := text.NewXMLDecoder(source)
	open := []*element{{}}
	for count := 1; len(open) > 1 || open[0].children == nil; count++ {
		if count%tokensPerSign == 0 {
			alive()
		}
		token, err := decoder.RawToken()
		if err != nil || len(open) > maxDepth || b.budget < 0 {
			b.damaged = true
			break
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			b.spend(nodeBytes + attributeBytes*len(token.Attr))
			child := &element{name: token.Name.Local, attributes: token.Attr}
			parent.children, open = append(parent.children, child), append(open, child)
		case xml.EndElement:
			open = open[:max(1, len(open)-1)]
		case xml.CharData:
			// White space with a line end only indents the XML.
			if data := string(token); len(open) > 1 && (strings.TrimSpace(data) != "" || !strings.Contains(data, "\n")) {
				b.spend(nodeBytes)
				parent.children = append(parent.children, &element{text: data})
			}
		}
	}
	if open[0].children == nil {
		return nil
	}
	return open[0].children[0]
}

func (e *element) attribute(name string) string {
	if e != nil {
		for _, a := range e.attributes {
			if a.Name.Local == name {
				return a.Value
			}
		}
	}
	return ""
}

func (e *element) number(name string) float64 {
	value, _ := strconv.ParseFloat(e.attribute(name), 64)
	return value
}

// all yields the outermost descendants of a name.
func (e *element) all(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) { e.search(name, yield) }
}

func (e *element) search(name string, yield func(*element) bool) bool {
	if e != nil {
		for _, child := range e.children {
			if child.name == name && !yield(child) || child.name != name && !child.search(name, yield) {
				return false
			}
		}
	}
	return true
}

func (e *element) find(name string) *element {
	for found := range e.all(name) {
		return found
	}
	return nil
}

func (e *element) child(name string) *element {
	if e != nil {
		for _, child := range e.children {
			if child.name == name {
				return child
			}
		}
	}
	return nil
}

// words is the text below an element, without a template's sample text and tracked deletions.
func (e *element) words() string {
	var words strings.Builder
	var add func(*element)
	add = func(e *element) {
		switch e.name {
		case "ghost-text", "ghost-text-ref", "deleted", "page-number", "page-count":
			return
		case "tab":
			words.WriteByte('\t')
		case "p", "br", "lnbr", "crbr", "pgbr", "sectbr", "layoutbr", "contbr", "intratopicbr":
			words.WriteByte('\n')
		}
		words.WriteString(e.text)
		for _, child := range e.children {
			add(child)
		}
	}
	if e != nil {
		add(e)
	}
	return strings.TrimSpace(words.String())
}
