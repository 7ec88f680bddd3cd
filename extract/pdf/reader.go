package pdf

import (
	"context"
	"errors"
	"fmt"

	"garage/extract/internal/compose"
	"garage/extract/pdf/internal/pdfium"
	"garage/internal/corpus"
)

// Past these, the rest of a damaged document is not tried.
const (
	maxTraps        = 10
	maxMissingPages = 1000
)

// reader holds what is gathered from one document.
type reader struct {
	document *pdfium.Document
	input    corpus.Input
	result   corpus.Extraction
	writer   compose.Writer
	pictures *compose.Pictures

	bookmarks    map[int][]pdfium.Bookmark
	compounds    compounds
	seenPictures map[uint64]bool
	seenFields   map[pdfium.Field]bool
	// attachmentRoom is how many more bytes of embedded files may be unpacked.
	attachmentRoom int
	// chars is a buffer that each page reuses.
	chars            []rune
	traps, pagesRead int
	// err comes from the surroundings, and ends the reading.
	err error
}

func newReader(ctx context.Context, input corpus.Input, document *pdfium.Document) *reader {
	return &reader{
		document: document, input: input, pictures: compose.NewPictures(ctx, input),
		compounds: compounds{}, seenPictures: map[uint64]bool{}, seenFields: map[pdfium.Field]bool{},
		attachmentRoom: int(min(input.Size()*corpus.MaxUnpackRatio, maxAttachmentBytes)),
	}
}

func (r *reader) readAll(ctx context.Context) (*corpus.Extraction, error) {
	r.try(ctx, r.readMetadata)
	r.try(ctx, func() { r.bookmarks = r.document.Bookmarks() })
	for index := 0; index < r.document.Pages && index-r.pagesRead < maxMissingPages && !r.writer.Full(); index++ {
		r.try(ctx, func() { r.readPage(index) })
	}
	if lost := r.document.Pages - r.pagesRead; lost > 0 && !r.writer.Full() {
		compose.AddCaveat(&r.result, fmt.Sprintf("partial: %d of its %d pages are damaged", lost, r.document.Pages))
	}
	files := 0
	r.try(ctx, func() { files = r.document.AttachmentCount() })
	for index := 0; index < files && r.attachmentRoom != noRoom; index++ {
		r.try(ctx, func() { r.attach(r.document.Attachment(index)) })
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.writer.Finish(&r.result), r.pictures.Finish(&r.result)
}

// try lets a crash of PDFium cost only the step that caused it.
func (r *reader) try(ctx context.Context, step func()) {
	if r.err == nil {
		r.err = ctx.Err()
	}
	if r.err != nil || r.traps >= maxTraps {
		return
	}
	if err := r.document.Try(step); errors.Is(err, pdfium.ErrTrap) {
		r.traps++
		compose.AddCaveat(&r.result, "partial: "+err.Error()+" on a part of the file")
	} else {
		r.err = err
	}
	r.input.Alive()
}

func (r *reader) readPage(index int) {
	page := r.document.Page(index)
	if page == nil {
		return
	}
	defer page.Close()
	r.pagesRead++
	place := fmt.Sprintf("page %d", index+1)
	r.writer.Place(place)

	r.chars = page.Chars(r.chars)
	layer := judgeLayer(page, r.chars)
	if layer == garbled {
		eraseUnmapped(page, r.chars)
		compose.AddCaveat(&r.result, "some pages have fonts that do not say which letters they draw, so only OCR can read them")
	}
	lines := splitLines(page, r.chars)
	markParagraphs(lines)
	markHeadings(lines, r.bookmarks[index])
	r.writeLines(lines)
	r.readAnnotations(page, place)
	r.readPictures(page, layer)
}
