package pdfium

import (
	"encoding/binary"
	"slices"
)

// Page is a parsed page with its text layer.
type Page struct {
	*module
	document      *Document
	handle, layer word
}

// Page parses a page, and returns nil if it is missing. The caller closes it.
func (d *Document) Page(index int) *Page {
	handle := d.call("FPDF_LoadPage", d.handle, word(index))
	if handle == 0 {
		return nil
	}
	return &Page{d.module, d, handle, d.call("FPDFText_LoadPage", handle)}
}

// Close frees the page.
func (p *Page) Close() {
	p.call("FPDFText_ClosePage", p.layer)
	p.call("FPDF_ClosePage", p.handle)
}

// Box is the visible part of the page.
func (p *Page) Box() Box {
	p.call("FPDF_GetPageBoundingBox", p.handle, p.out)
	return Box{Left: p.outFloat(0), Top: p.outFloat(1), Right: p.outFloat(2), Bottom: p.outFloat(3)}
}

// BreakingHyphen stands for a hyphen and the end of its line.
const BreakingHyphen = '\uFFFE'

// Chars reads the text layer into the buffer: one element for each character index, with "\r\n" between lines.
// A character beyond 16 bits may take two elements, as in UTF-16.
func (p *Page) Chars(buffer []rune) []rune {
	count := max(p.number("FPDFText_CountChars", p.layer), 0)
	chars := slices.Grow(buffer[:0], count)[:count]
	if p.number("FPDFText_GetText", p.layer, 0, word(count), p.room(2*count+2)) == count+1 {
		units := p.view(p.buffer, 2*count)
		for i := range chars {
			chars[i] = rune(binary.LittleEndian.Uint16(units[2*i:]))
		}
	} else {
		// Some characters were left out, which shifts the indexes of the rest.
		for i := range chars {
			chars[i] = rune(p.call("FPDFText_GetUnicode", p.layer, word(i)))
		}
	}
	for i, c := range chars {
		// Each way of reading has its own mark for the hyphen, which a font's own codes can equal.
		if c == BreakingHyphen || c == '\x02' {
			chars[i] = 0
			if p.number("FPDFText_IsHyphen", p.layer, word(i)) == 1 {
				chars[i] = BreakingHyphen
			}
		}
	}
	return chars
}

// Origin is where a character stands on its baseline.
func (p *Page) Origin(index int) Point {
	p.call("FPDFText_GetCharOrigin", p.layer, word(index), p.out, p.out+8)
	return Point{p.outDouble(0), p.outDouble(1)}
}

// Glyph is the box of a character's glyph, which the letters of a ligature share.
func (p *Page) Glyph(index int) Box {
	p.call("FPDFText_GetCharBox", p.layer, word(index), p.out, p.out+8, p.out+16, p.out+24)
	return Box{Left: p.outDouble(0), Right: p.outDouble(1), Bottom: p.outDouble(2), Top: p.outDouble(3)}
}

// IsLeftOf compares two characters of a line, however that is turned.
func (p *Page) IsLeftOf(index, other int) bool {
	from, to := p.Origin(index), p.Origin(other)
	p.call("FPDFText_GetMatrix", p.layer, word(index), p.out)
	baseline := p.outMatrix()
	return (to.X-from.X)*baseline.a+(to.Y-from.Y)*baseline.b >= 0
}

// IsUnmapped reports whether a character is only its font's code, for want of a map to Unicode.
func (p *Page) IsUnmapped(index int) bool {
	return p.number("FPDFText_HasUnicodeMapError", p.layer, word(index)) == 1
}
