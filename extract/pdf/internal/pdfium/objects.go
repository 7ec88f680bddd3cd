package pdfium

import (
	"math"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/zeebo/xxh3"
)

// Picture is a bitmap drawn on a page.
type Picture struct {
	// Box is the part that lies on the page.
	Box Box
	// Width and Height are in pixels.
	Width, Height int
	DPI           float64
	// IsOverText is set if some text is drawn before it, and none after.
	IsOverText bool
	handle     word
}

// walk visits what the page draws, in order, with the transforms of the groups around it, outermost first.
// PDFium bounds the nesting.
func (p *Page) walk(visit func(object word, kind enums.FPDF_PAGEOBJ, groups []matrix)) {
	var descend func(count, get string, parent word, groups []matrix)
	descend = func(count, get string, parent word, groups []matrix) {
		for i := range p.number(count, parent) {
			object := p.call(get, parent, word(i))
			if kind := enums.FPDF_PAGEOBJ(p.call("FPDFPageObj_GetType", object)); kind != enums.FPDF_PAGEOBJ_FORM {
				visit(object, kind, groups)
				continue
			}
			p.call("FPDFPageObj_GetMatrix", object, p.out)
			descend("FPDFFormObj_CountObjects", "FPDFFormObj_GetObject", object, append(groups, p.outMatrix()))
		}
	}
	descend("FPDFPage_CountObjects", "FPDFPage_GetObject", p.handle, nil)
}

// Pictures lists the page's bitmaps without decoding them.
func (p *Page) Pictures() []Picture {
	var pictures []Picture
	hasText, beforeLastText := false, 0
	p.walk(func(object word, kind enums.FPDF_PAGEOBJ, groups []matrix) {
		switch kind {
		case enums.FPDF_PAGEOBJ_TEXT:
			hasText, beforeLastText = true, len(pictures)
		case enums.FPDF_PAGEOBJ_IMAGE:
			if picture := p.picture(object, groups); picture.Box.Area() > 0 {
				pictures = append(pictures, picture)
			}
		}
	})
	for i := beforeLastText; i < len(pictures); i++ {
		pictures[i].IsOverText = hasText
	}
	return pictures
}

func (p *Page) picture(object word, groups []matrix) Picture {
	p.call("FPDFPageObj_GetMatrix", object, p.out)
	box := p.outMatrix().box(Box{Right: 1, Top: 1})
	for i := len(groups) - 1; i >= 0; i-- {
		box = groups[i].box(box)
	}
	if p.call("FPDFImageObj_GetImagePixelSize", object, p.out, p.out+4) == 0 {
		return Picture{}
	}
	width, height := int(p.outWord(0)), int(p.outWord(1))
	dpi := PointsPerInch * math.Sqrt(float64(width)*float64(height)/box.Area())
	return Picture{Box: box.within(p.Box()), Width: width, Height: height, DPI: dpi, handle: object}
}

// Fingerprint is the same for copies of a picture.
func (p *Page) Fingerprint(picture Picture) uint64 {
	size := max(p.number("FPDFImageObj_GetImageDataRaw", picture.handle, 0, 0), 0)
	p.call("FPDFImageObj_GetImageDataRaw", picture.handle, p.room(size), word(size))
	return xxh3.Hash(p.view(p.buffer, size))
}

// Segments counts the lines and curves of the page's paths.
func (p *Page) Segments() int {
	segments := 0
	p.walk(func(object word, kind enums.FPDF_PAGEOBJ, _ []matrix) {
		if kind == enums.FPDF_PAGEOBJ_PATH {
			segments += p.number("FPDFPath_CountSegments", object)
		}
	})
	return segments
}

// HasInvisibleText reports whether some text is placed but not drawn, as that of an earlier OCR is.
func (p *Page) HasInvisibleText() bool {
	found := false
	p.walk(func(object word, kind enums.FPDF_PAGEOBJ, _ []matrix) {
		found = found || kind == enums.FPDF_PAGEOBJ_TEXT &&
			enums.FPDF_TEXT_RENDERMODE(p.number("FPDFTextObj_GetTextRenderMode", object)) == enums.FPDF_TEXTRENDERMODE_INVISIBLE
	})
	return found
}
