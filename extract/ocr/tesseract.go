//go:build cgo

package ocr

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"strconv"
	"strings"

	"github.com/otiai10/gosseract/v2"
	"golang.org/x/image/bmp"
)

// word is what Tesseract read at one spot, with a confidence from 0 to 100.
type word struct {
	gosseract.BoundingBox
	// centre is on the picture, while the box is on the cut that was read.
	centre point
}

type tesseract struct {
	client *gosseract.Client
	bitmap bytes.Buffer
}

func startTesseract(languages []string) (*tesseract, error) {
	t := &tesseract{client: gosseract.NewClient()}
	err := errors.Join(
		t.client.SetLanguage(languages...),
		t.client.SetVariable(gosseract.DEBUG_FILE, os.DevNull),
		// Light text is inverted beforehand, so Tesseract need not read each doubtful line twice.
		t.client.SetVariable("tessedit_do_invert", "0"),
		// Only the old recogniser needs to know whether the pitch is fixed.
		t.client.SetVariable("textord_all_prop", "1"),
	)
	if err == nil {
		// The data is loaded with the first picture, and loading forgets the mode.
		_, err = t.read(image.NewGray(image.Rect(0, 0, 8, 8)), gosseract.PSM_SINGLE_LINE, ampleGlyphHeight)
	}
	if err != nil {
		_ = t.client.Close()
		return nil, fmt.Errorf("OCR cannot load its data for %s (%w); remove it, then run: %s",
			strings.Join(languages, ", "), err, installCommand(languages))
	}
	return t, nil
}

// read takes dark, upright text whose glyphs are about so many pixels high.
func (t *tesseract) read(g *image.Gray, mode gosseract.PageSegMode, glyphHeight float64) ([]gosseract.BoundingBox, error) {
	// Layout analysis measures in inches. The glyphs of ordinary print are a thirteenth of one high.
	dpi := min(max(int(13*glyphHeight), 70), 600)
	t.bitmap.Reset()
	if err := errors.Join(
		bmp.Encode(&t.bitmap, g),
		t.client.SetImageFromBytes(t.bitmap.Bytes()),
		t.client.SetVariable("user_defined_dpi", strconv.Itoa(dpi)),
		t.client.SetPageSegMode(mode),
	); err != nil {
		return nil, err
	}
	return t.client.GetBoundingBoxesVerbose()
}
