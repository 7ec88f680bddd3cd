package pdf

import (
	"math"
	"slices"

	"garage/extract/internal/compose"
	"garage/extract/pdf/internal/pdfium"
	"garage/internal/corpus"
)

// Shares of a page's area.
const (
	minPictureShare = 0.04
	// minScanShare is for a page without text, and minStampedScanShare for one with a little.
	minScanShare        = 0.1
	minStampedScanShare = 0.5
)

const (
	// minPicturePixels and minPictureSide leave out icons, rules and stretched fills.
	minPicturePixels = 20_000
	minPictureSide   = 32
	// minOutlineSegments is about a line of letters drawn as shapes.
	minOutlineSegments = 500
	// minStampedOutlineSegments is about a paragraph of them, and more than most diagrams have.
	minStampedOutlineSegments = 5000
)

// readPictures decides what of a page goes to OCR. It decodes and draws nothing unless OCR asks for it.
func (r *reader) readPictures(page *pdfium.Page, text layer) {
	pictures := page.Pictures()
	if len(pictures) == 0 && text == full {
		return
	}
	whole := page.Box()
	share := func(pictures ...pdfium.Picture) (sum float64) {
		for _, picture := range pictures {
			sum += picture.Box.Area() / whole.Area()
		}
		return sum
	}
	if text != absent && text != garbled && share(pictures...) >= minStampedScanShare && hasOCRLayer(page, pictures, text) {
		return
	}
	// A picture that was met before is a logo or the background of slides.
	pictures = slices.DeleteFunc(pictures, func(picture pdfium.Picture) bool {
		return share(picture) >= minPictureShare && r.isRepeat(page, picture)
	})
	covered := share(pictures...)
	switch {
	case text == garbled,
		text == absent && (covered >= minScanShare || page.Segments() >= minOutlineSegments),
		text == sparse && (covered >= minStampedScanShare || page.Segments() >= minStampedOutlineSegments):
		r.writeOCR(r.pictures.Page(render(page, whole, scanDPI(pictures, covered))))
		return
	}
	for _, picture := range pictures {
		if share(picture) >= minPictureShare && picture.Width*picture.Height >= minPicturePixels && min(picture.Width, picture.Height) >= minPictureSide {
			r.writeOCR(r.pictures.Embedded(render(page, picture.Box, picture.DPI)))
		}
	}
}

// hasOCRLayer knows the two ways to hide recognised text: not drawing it, and drawing the scan over it.
func hasOCRLayer(page *pdfium.Page, pictures []pdfium.Picture, text layer) bool {
	coversText := func(picture pdfium.Picture) bool {
		return picture.IsOverText && picture.Box.Area() >= 0.9*page.Box().Area()
	}
	return page.HasInvisibleText() || text == full && slices.ContainsFunc(pictures, coversText)
}

func (r *reader) isRepeat(page *pdfium.Page, picture pdfium.Picture) bool {
	fingerprint := page.Fingerprint(picture)
	seen := r.seenPictures[fingerprint]
	r.seenPictures[fingerprint] = true
	return seen
}

func (r *reader) writeOCR(text []byte) {
	if len(text) > 0 {
		r.writer.Separate(compose.Paragraph)
		r.writer.Verbatim(text)
		r.writer.Separate(compose.Paragraph)
	}
}

// OCR reads ordinary print best between these resolutions. Pages that are not the size of paper go by their pixels.
const (
	minDPI, maxDPI    = 200, 300
	maxEnlargedPixels = 12e6
	minReducedPixels  = 4e6
	// maxDrawnPixels is A2 at 300 DPI, well within corpus.MaxPixels.
	maxDrawnPixels = corpus.MaxPixels * 0.35
)

// scanDPI is the resolution of a page's finest picture, or the best for drawn letters.
func scanDPI(pictures []pdfium.Picture, covered float64) float64 {
	if covered < minScanShare {
		return maxDPI
	}
	return slices.MaxFunc(pictures, func(a, b pdfium.Picture) int { return a.Width*a.Height - b.Width*b.Height }).DPI
}

func render(page *pdfium.Page, area pdfium.Box, ownDPI float64) func() (corpus.Picture, error) {
	return func() (corpus.Picture, error) {
		dpiFor := func(pixels float64) float64 { return pdfium.PointsPerInch * math.Sqrt(pixels/area.Area()) }
		least := min(minDPI, dpiFor(maxEnlargedPixels))
		most := min(max(maxDPI, dpiFor(minReducedPixels)), dpiFor(maxDrawnPixels))
		dpi := min(max(ownDPI, least), most)
		grey, err := page.Render(area, dpi)
		return corpus.Picture{Image: grey, DPI: int(math.Round(dpi))}, err
	}
}
