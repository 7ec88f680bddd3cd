package pdf_test

import (
	"context"
	"image"
	"slices"
	"strings"
	"testing"

	"garage/internal/corpus"
)

var prose = lines(700, slices.Repeat([]string{"A line of the ordinary prose that fills a page."}, 10)...)

func (f *file) scan() string { return placed(f.picture(300, 1), 0, 0, 612, 792) }

func TestWhatGoesToOCR(t *testing.T) {
	stamp := lines(20, "Exhibit 12, page 1")
	for name, c := range map[string]struct {
		content         func(*file) string
		pages, pictures int
	}{
		"prose":                 {func(*file) string { return prose }, 0, 0},
		"a scan":                {func(f *file) string { return f.scan() }, 1, 0},
		"a stamped scan":        {func(f *file) string { return f.scan() + stamp }, 1, 0},
		"invisible OCR text":    {func(f *file) string { return f.scan() + "3 Tr " + stamp }, 0, 0},
		"OCR text under a scan": {func(f *file) string { return prose + f.scan() }, 0, 0},
		"a figure":              {func(f *file) string { return prose + placed(f.picture(200, 1), 72, 72, 300, 200) }, 0, 1},
		"an icon":               {func(f *file) string { return prose + placed(f.picture(200, 1), 72, 72, 40, 40) }, 0, 0},
		"a stretched fill":      {func(f *file) string { return placed(f.picture(2, 1), 72, 72, 300, 300) + prose }, 0, 0},
		"outlined letters":      {func(*file) string { return strings.Repeat("9 9 m 9 20 20 20 20 9 c f\n", 200) }, 1, 0},
		"a scan in strips": {func(f *file) (content string) {
			for i := range 40 {
				content += placed(f.picture(40, byte(i)), 0, 20*i, 612, 20)
			}
			return content
		}, 1, 0},
		"a scan in a group": {func(f *file) string {
			draw := f.picture(300, 1)
			group := f.stream("/Subtype/Form/BBox[0 0 1 1]/Resources<</XObject<<"+f.pictures[0]+">>>>", draw)
			f.pictures = append(f.pictures, "/G "+group)
			return placed("/G Do", 0, 0, 612, 792) + stamp
		}, 1, 0},
	} {
		f := newFile()
		f.page(c.content(f), "")
		if e := f.read(t); e.ScannedPages != c.pages || e.Pictures != c.pictures {
			t.Errorf("%s: %d scanned pages and %d pictures", name, e.ScannedPages, e.Pictures)
		}
	}
}

func TestBackgroundOfSlidesIsReadOnce(t *testing.T) {
	f := newFile()
	background := f.scan()
	for range 3 {
		f.page(background+lines(700, "A title"), "")
	}
	if e := f.read(t); e.ScannedPages != 1 || e.Pictures != 0 {
		t.Errorf("%d scanned pages and %d pictures", e.ScannedPages, e.Pictures)
	}
}

func TestTextWithoutAMapGoesToOCR(t *testing.T) {
	numbered := func(offset rune) *corpus.Extraction {
		f := newFile()
		glyphs := strings.Map(func(c rune) rune { return c - offset }, "These words are only numbers of glyphs")
		f.page("BT /X 10 Tf 72 700 Td <"+hexUTF16(glyphs)+"> Tj ET", "")
		return f.read(t)
	}
	if e := numbered(29); e.Text != nil || e.ScannedPages != 1 || !strings.Contains(e.Caveat, "only OCR") {
		t.Errorf("got %q, %d scanned pages and the caveat %q", e.Text, e.ScannedPages, e.Caveat)
	}
	wantText(t, numbered(0), "These words are only numbers of glyphs")
}

func TestPicturesAreDrawnAndTheirTextIsPlaced(t *testing.T) {
	f := newFile()
	f.page(lines(700, "first")+placed(f.picture(200, 60), 72, 72, 288, 144), "/Rotate 90")
	f.page(placed(f.picture(300, 90), 0, 396, 612, 396), "")
	var drawn []*image.Gray
	e := f.readWith(t, func(_ context.Context, picture corpus.Picture) (string, error) {
		if drawn = append(drawn, picture.Image.(*image.Gray)); picture.DPI != 200 {
			t.Errorf("drawn at %d DPI", picture.DPI)
		}
		return []string{"figure", "scan"}[len(drawn)-1], nil
	})
	wantText(t, e, "first\n\nfigure\n\nscan")
	if figure := drawn[0]; figure.Rect.Size() != image.Pt(400, 800) || figure.GrayAt(3, 3).Y != 60 || figure.GrayAt(396, 796).Y != 60 {
		t.Errorf("the figure is %v, and starts with %v", figure.Rect, figure.GrayAt(3, 3))
	}
	if scan := drawn[1]; scan.Rect.Size() != image.Pt(1700, 2200) || scan.GrayAt(850, 500).Y != 90 || scan.GrayAt(850, 1500).Y != 255 {
		t.Errorf("the scan is %v, with %v above %v", scan.Rect, scan.GrayAt(850, 500), scan.GrayAt(850, 1500))
	}
}

func TestHugePageIsDrawnWithinTheLimit(t *testing.T) {
	f := newFile()
	f.page(strings.Repeat("9 9 m 9 20 20 20 20 9 c f\n", 200), "/MediaBox[0 0 14400 14400]")
	pixels := 0
	f.readWith(t, func(_ context.Context, picture corpus.Picture) (string, error) {
		pixels = picture.Image.Bounds().Dx() * picture.Image.Bounds().Dy()
		return "poster", nil
	})
	if pixels < 10e6 || pixels > corpus.MaxPixels {
		t.Errorf("%d pixels", pixels)
	}
}
