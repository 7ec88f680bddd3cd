//go:build cgo

package ocr_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"garage/extract/extracttest"
	"garage/internal/corpus"
)

func asJPEG(picture image.Image) []byte {
	var file bytes.Buffer
	must(0, jpeg.Encode(&file, picture, nil))
	return file.Bytes()
}

func encodings() map[string][]byte {
	page := printed(letter)
	var asGIF, asBMP, deepTIFF bytes.Buffer
	must(0, errors.Join(gif.Encode(&asGIF, page, nil), bmp.Encode(&asBMP, page),
		tiff.Encode(&deepTIFF, redrawn(image.NewGray16, page), &tiff.Options{Compression: tiff.Deflate})))
	return map[string][]byte{
		"PNG": asPNG(page), "16-bit PNG": asPNG(redrawn(image.NewRGBA64, page)), "JPEG": asJPEG(page),
		"GIF": asGIF.Bytes(), "BMP": asBMP.Bytes(), "TIFF": asTIFF(rawStrip(page)), "16-bit TIFF": deepTIFF.Bytes(),
		"JPEG in TIFF": asTIFF(strip{page.Rect.Size(), 7, asJPEG(redrawn(image.NewGray, page))}),
	}
}

func expectRefusal(t *testing.T, name string, file []byte, outcome corpus.Outcome, cause string) {
	t.Helper()
	_, err := engine().Read(t.Context(), corpus.Picture{Encoded: file})
	if refusal, ok := errors.AsType[*corpus.RefusalError](err); !ok || refusal.Outcome != outcome || !strings.Contains(refusal.Reason, cause) {
		t.Errorf("%s: got %v; want %s, with %q", name, err, outcome, cause)
	}
}

func TestEncodings(t *testing.T) {
	for name, file := range encodings() {
		expect(t, name, corpus.Picture{Encoded: file}, letter)
		expectRefusal(t, "cut "+name, file[:100], corpus.Failed, "truncated")
	}
}

func TestOtherFormatsAreRefused(t *testing.T) {
	for name, file := range map[string]string{
		"nothing":       "",
		"EMF":           "\x01\x00\x00\x00" + strings.Repeat("\x00", 36) + " EMF",
		"animated WebP": "RIFF\x16\x00\x00\x00WEBPVP8X\x0A\x00\x00\x00\x02" + strings.Repeat("\x00", 9),
	} {
		expectRefusal(t, name, []byte(file), corpus.Unsupported, "does not read")
	}
}

func TestTooManyPixelsAreRefusedFromTheHeader(t *testing.T) {
	files := encodings()
	size := bytes.Index(files["JPEG"], []byte{0xFF, 0xC0}) + 5
	binary.BigEndian.PutUint32(files["JPEG"][size:], 20_000<<16|20_000)
	binary.LittleEndian.PutUint32(files["GIF"][6:], 20_000<<16|20_000)
	files["TIFF"] = asTIFF(strip{image.Pt(20_000, 20_000), 5, []byte{0}})
	for _, name := range []string{"JPEG", "GIF", "TIFF"} {
		expectRefusal(t, name, files[name], corpus.Rejected, "100 megapixels")
	}
}

func TestEXIFOrientation(t *testing.T) {
	stored := []struct{ degrees, mirror float64 }{{0, 1}, {0, -1}, {180, 1}, {180, -1}, {270, -1}, {270, 1}, {90, -1}, {90, 1}}
	for i, s := range stored {
		// These digits make a number either way up, so only the tag can tell.
		for _, text := range []string{letter, "6090 8066"} {
			file := withOrientation(asJPEG(turned(printed(text), s.degrees, s.mirror)), i+1)
			expect(t, fmt.Sprint("orientation ", i+1), corpus.Picture{Encoded: file}, text)
		}
	}
}

func TestPagesOfATIFF(t *testing.T) {
	first, last, blank := rawStrip(printed("Harbour")), rawStrip(printed("Garden")), rawStrip(printed(""))
	calls := 0
	engine().Alive = func() { calls++ }
	defer func() { engine().Alive = nil }()
	expect(t, "whole", corpus.Picture{Encoded: asTIFF(first, blank, last, blank)}, "Harbour\f\fGarden")
	if calls != 4 {
		t.Errorf("Alive was called %d times for 4 pages", calls)
	}
	file := asTIFF(first, last)
	expect(t, "truncated", corpus.Picture{Encoded: file[:len(file)-len(last.data)/2]}, "Harbour\f")
	expect(t, "cut between pages", corpus.Picture{Encoded: file[:len(asTIFF(first))]}, "Harbour\f")
	dot := rawStrip(image.NewGray(image.Rect(0, 0, 2, 2)))
	file = asTIFF(slices.Concat([]strip{first}, slices.Repeat([]strip{dot}, corpus.MaxScannedPages-1), []strip{last})...)
	expect(t, "too long", corpus.Picture{Encoded: file}, "Harbour"+strings.Repeat("\f", corpus.MaxScannedPages))
}

func TestTruncatedHEIC(t *testing.T) {
	file := must(os.ReadFile(extracttest.Samples(t, "heic")[0].Path))
	expectRefusal(t, "half", file[:len(file)/2], corpus.Failed, "truncated")
}
