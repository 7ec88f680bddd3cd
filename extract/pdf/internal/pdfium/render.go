package pdfium

import (
	"bytes"
	"errors"
	"image"
	"math"

	"github.com/klippa-app/go-pdfium/enums"
)

// PointsPerInch relates a page's units to a resolution.
const PointsPerInch = 72

const (
	white       = 0xFFFFFFFF
	renderFlags = word(enums.FPDF_RENDER_FLAG_GRAYSCALE | enums.FPDF_RENDER_FLAG_RENDER_LIMITEDIMAGECACHE)
)

var errNoBitmap = errors.New("the area is empty or too large to draw")

// Render draws a part of the page in grey, turned as the page is shown. The caller bounds its size.
func (p *Page) Render(area Box, dpi float64) (*image.Gray, error) {
	pixels := func(side string) word {
		return word(float64(math.Float32frombits(p.call(side, p.handle))) * dpi / PointsPerInch)
	}
	pageWidth, pageHeight := pixels("FPDF_GetPageWidthF"), pixels("FPDF_GetPageHeightF")
	corner := func(x, y float64) image.Point {
		p.callWide("FPDF_PageToDevice", uint64(p.handle), 0, 0, uint64(pageWidth), uint64(pageHeight), 0,
			math.Float64bits(x), math.Float64bits(y), uint64(p.out), uint64(p.out+4))
		return image.Pt(int(int32(p.outWord(0))), int(int32(p.outWord(1))))
	}
	crop := image.Rectangle{Min: corner(area.Left, area.Top), Max: corner(area.Right, area.Bottom)}.Canon()
	width, height := word(crop.Dx()), word(crop.Dy())
	bitmap := p.call("FPDFBitmap_CreateEx", width, height, word(enums.FPDF_BITMAP_FORMAT_GRAY), 0, 0)
	if bitmap == 0 {
		return nil, errNoBitmap
	}
	defer p.call("FPDFBitmap_Destroy", bitmap)
	p.call("FPDFBitmap_FillRect", bitmap, 0, 0, width, height, white)
	p.call("FPDF_RenderPageBitmap", bitmap, p.handle, word(-crop.Min.X), word(-crop.Min.Y), pageWidth, pageHeight, 0, renderFlags)
	stride := p.number("FPDFBitmap_GetStride", bitmap)
	grey := bytes.Clone(p.view(p.call("FPDFBitmap_GetBuffer", bitmap), stride*crop.Dy()))
	return &image.Gray{Pix: grey, Stride: stride, Rect: crop.Sub(crop.Min)}, p.err
}
