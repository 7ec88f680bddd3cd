package picture_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bep/imagemeta"

	"garage/extract/extracttest"
	"garage/extract/picture"
	"garage/internal/corpus"
)

func blankPNG(t *testing.T) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 8))); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func answering(text string, err error) extracttest.OCR {
	return func(context.Context, corpus.Picture) (string, error) { return text, err }
}

func TestSamples(t *testing.T) { extracttest.CheckSamples(t, "png", "jpg", "tiff", "heic") }

func TestWithoutOCRThePictureWaits(t *testing.T) {
	e, err := extracttest.Extract(t, "a.png", blankPNG(t), nil)
	if err != nil || e.Pictures != 1 || e.Text != nil {
		t.Fatalf("got %+v, %v", e, err)
	}
}

func TestOCRGetsTheFile(t *testing.T) {
	file := blankPNG(t)
	e, err := extracttest.Extract(t, "a.png", file, func(_ context.Context, p corpus.Picture) (string, error) {
		if !bytes.Equal(p.Encoded, file) {
			t.Error("OCR got other bytes")
		}
		return "one\ntwo", nil
	})
	if err != nil || string(e.Text) != "one\ntwo" || e.Pictures != 0 || len(e.Places) != 0 || e.Caveat != "" {
		t.Fatalf("got %+v, %v", e, err)
	}
}

func TestPagesBecomePlaces(t *testing.T) {
	e, err := extracttest.Extract(t, "a.png", blankPNG(t), answering("one\f\fthree", nil))
	want := []corpus.Place{{Offset: 0, Label: "page 1"}, {Offset: 5, Label: "page 3"}}
	if err != nil || string(e.Text) != "one\n\nthree" || !slices.Equal(e.Places, want) {
		t.Fatalf("got %+v, %v", e, err)
	}
}

func TestUnreadPagesAreOwnedUpTo(t *testing.T) {
	for want, text := range map[string]string{
		"damaged":         "one" + picture.PageBreak,
		"first 500 pages": strings.Repeat("page"+picture.PageBreak, corpus.MaxScannedPages),
	} {
		e, err := extracttest.Extract(t, "a.png", blankPNG(t), answering(text, nil))
		if err != nil || !strings.Contains(e.Caveat, want) {
			t.Errorf("want a caveat with %q, got %+v, %v", want, e, err)
		}
	}
}

func TestVerdicts(t *testing.T) {
	for want, ocr := range map[corpus.Outcome]extracttest.OCR{
		corpus.NoText: answering("", nil),
		corpus.Failed: answering("", corpus.Refuse(corpus.Failed, "damaged")),
	} {
		_, err := extracttest.Extract(t, "a.png", blankPNG(t), ocr)
		if refusal, ok := errors.AsType[*corpus.RefusalError](err); !ok || refusal.Outcome != want {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func TestDateIsWhenThePictureWasTaken(t *testing.T) {
	taken := time.Date(2021, 6, 5, 14, 30, 0, 0, time.FixedZone("", 9*3600))
	var bare, photo bytes.Buffer
	if err := jpeg.Encode(&bare, image.NewGray(image.Rect(0, 0, 8, 8)), nil); err != nil {
		t.Fatal(err)
	}
	if err := imagemeta.Write(imagemeta.WriteOptions{
		R: bytes.NewReader(bare.Bytes()), W: &photo, ImageFormat: imagemeta.JPEG, Meta: imagemeta.Meta{Date: taken},
	}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a.jpg", "misnamed.png"} {
		if e, err := extracttest.Extract(t, name, photo.Bytes(), nil); err != nil || !e.Date.Equal(taken) {
			t.Errorf("%s: got %+v, %v", name, e, err)
		}
	}
}
