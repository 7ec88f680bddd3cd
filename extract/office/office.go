// Package office reads the documents that are XML in a ZIP file: Office Open XML, OpenDocument and EPUB.
package office

import (
	"context"

	"garage/extract/internal/compose"
	"garage/extract/internal/media"
	"garage/extract/internal/ole"
	"garage/extract/legacy"
	"garage/extract/office/internal/container"
	"garage/extract/office/internal/epub"
	"garage/extract/office/internal/layout"
	"garage/extract/office/internal/odf"
	"garage/extract/office/internal/ooxml"
	"garage/internal/corpus"
)

// Extractors returns one extractor for each family. Any of them reads a file of another that has the wrong name.
func Extractors() []corpus.Extractor {
	type types = []corpus.MediaType
	return []corpus.Extractor{
		{Name: "ooxml", Version: 1, Read: read, Types: types{media.DOCX, media.XLSX, media.PPTX}},
		{Name: "odf", Version: 1, Read: read, Types: types{media.ODT, media.ODS, media.ODP}},
		{Name: "epub", Version: 1, Read: read, Types: types{media.EPUB}},
	}
}

func read(ctx context.Context, input corpus.Input) (*corpus.Extraction, error) {
	head, err := input.Head(int64(len(ole.Signature)))
	if err != nil {
		return nil, err
	}
	if string(head) == ole.Signature {
		// It is encrypted, or of Office 97-2003; the reader of compound files tells which.
		return legacy.Extractors()[0].Read(ctx, input)
	}
	var out layout.Layout
	c, err := container.Open(ctx, input, out.Full)
	if err != nil {
		return nil, err
	}
	switch {
	case odf.IsEncrypted(c):
		return nil, compose.ErrPassword
	case ooxml.Read(c, &out), odf.Read(c, &out):
	case epub.Is(c):
		if err := epub.Read(c, &out); err != nil {
			return nil, err
		}
	case c.Has("xl/workbook.bin"):
		return nil, corpus.Refuse(corpus.Unsupported, "a binary Excel workbook; save it as XLSX")
	default:
		c.Lose("damaged, or not the kind of document that its name says: the ZIP file holds none")
	}
	return c.Finish(out.Finish())
}
