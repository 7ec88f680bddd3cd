package pdfium

import (
	"errors"
	"io"
	"strings"
	"testing"
)

const onePage = `%PDF-1.7
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj
3 0 obj<</Type/Page/MediaBox[0 0 100 200]>>endobj
trailer<</Root 1 0 R>>`

func openOnePage(t *testing.T) *Document {
	d, err := Open(io.NewSectionReader(strings.NewReader(onePage), 0, int64(len(onePage))))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d
}

func wantPage(t *testing.T, d *Document) {
	t.Helper()
	var box Box
	if err := d.Try(func() { box = d.Page(0).Box() }); err != nil || box != (Box{Right: 100, Top: 200}) {
		t.Errorf("the page is %v, and the error %v", box, err)
	}
}

func TestReadingGoesOnAfterATrap(t *testing.T) {
	d := openOnePage(t)
	const outsideMemory = maxMemory
	if err := d.Try(func() { d.call("FPDF_GetPageCount", outsideMemory) }); !errors.Is(err, ErrTrap) {
		t.Fatalf("got %v", err)
	}
	wantPage(t, d)
}

func TestMemoryIsCappedAndGivenBack(t *testing.T) {
	d := openOnePage(t)
	if err := d.Try(func() { d.allocate(maxMemory) }); !errors.Is(err, ErrTrap) {
		t.Fatalf("past the cap, got %v", err)
	}
	if err := d.Try(func() { d.allocate(2 * renewalGrowth) }); err != nil {
		t.Fatal(err)
	}
	wantPage(t, d)
	if size := d.memory.Size(); size > renewalGrowth {
		t.Errorf("%d bytes are still held", size)
	}
}
