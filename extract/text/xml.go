package text

import (
	"bytes"
	"encoding/xml"
	"io"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

// maxXMLDepth bounds the memory that unclosed elements take.
const maxXMLDepth = 1000

type xmlReader struct {
	out compose.Writer
	// inProse has, for each open element, whether it or an ancestor holds text. Tags in prose split no word.
	inProse   []bool
	isDrawing bool
	inCode    bool
}

// NewXMLDecoder returns a lenient decoder of text that is UTF-8, whatever it declares.
func NewXMLDecoder(text []byte) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Strict = false
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return decoder
}

// XML reads the text and the attribute values of a document, and takes each <title> for a heading.
// Of an SVG drawing it reads only the text. From a syntax error on, it keeps the source.
func XML(text []byte) *corpus.Extraction {
	decoder := NewXMLDecoder(text)
	r := xmlReader{inProse: []bool{false}}
	for {
		offset := decoder.InputOffset()
		token, err := decoder.RawToken()
		if err != nil || len(r.inProse) > maxXMLDepth {
			r.out.CloseHeading()
			r.out.Separate(compose.Line)
			r.out.Verbatim(text[offset:])
			break
		}
		r.read(token)
	}
	e := r.out.Finish(&corpus.Extraction{})
	if len(e.Headings) > 0 {
		e.Title = e.Headings[0].Text
	} else if len(e.Text) == 0 && !r.isDrawing {
		e.Text = text // The names of its elements are all that it says.
	}
	return e
}

func (r *xmlReader) read(token xml.Token) {
	depth := len(r.inProse) - 1
	switch token := token.(type) {
	case xml.StartElement:
		r.separate()
		r.isDrawing = r.isDrawing || depth == 0 && token.Name.Local == "svg"
		r.inCode = r.isDrawing && (token.Name.Local == "style" || token.Name.Local == "script")
		for _, attribute := range token.Attr {
			if !r.isDrawing && attribute.Name.Space != "xmlns" && attribute.Name.Local != "xmlns" {
				r.out.Aside([]byte(attribute.Value), compose.Space)
			}
		}
		if token.Name.Local == "title" {
			r.out.OpenHeading(depth + 1)
		}
		r.inProse = append(r.inProse, r.inProse[depth])
	case xml.EndElement:
		if token.Name.Local == "title" {
			r.out.CloseHeading()
		}
		r.inProse, r.inCode = r.inProse[:max(depth, 1)], false
		r.separate()
	case xml.CharData:
		if !r.inCode {
			r.inProse[depth] = r.inProse[depth] || depth > 0 && len(bytes.TrimSpace(token)) > 0
			r.out.Words(token)
		}
	case xml.Comment:
		if !r.isDrawing {
			r.out.Aside(token, compose.Line)
		}
	}
}

func (r *xmlReader) separate() {
	if !r.inProse[len(r.inProse)-1] {
		r.out.Separate(compose.Line)
	}
}
