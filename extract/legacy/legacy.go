// Package legacy reads the binary formats of Word, Excel and PowerPoint up to 2003. All three are compound files,
// so the streams inside decide what a file is, and not its name.
package legacy

import (
	"bytes"
	"context"
	"strings"

	"garage/extract/internal/compose"
	"garage/extract/internal/flow"
	"garage/extract/internal/media"
	"garage/extract/internal/ole"
	"garage/extract/legacy/internal/excel"
	"garage/extract/legacy/internal/powerpoint"
	"garage/extract/legacy/internal/word"
	"garage/internal/corpus"
)

// Extractors returns the extractor of compound files.
func Extractors() []corpus.Extractor {
	return []corpus.Extractor{{Name: "legacy", Version: 1, Read: read, Types: []corpus.MediaType{
		media.DOC, media.XLS, media.PPT, media.OLE,
	}}}
}

func read(ctx context.Context, input corpus.Input) (*corpus.Extraction, error) {
	head, err := input.Head(int64(len(ole.Signature)))
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix([]byte(ole.Signature), head) {
		return nil, refuseBare(string(head))
	}
	file, err := ole.Open(input)
	if err != nil {
		return nil, err
	}
	gallery := flow.NewGallery(ctx, input)
	e, err := readStreams(file, gallery)
	switch {
	case file.Err() != nil:
		return nil, file.Err()
	case err != nil:
		return nil, err
	}
	if e, err = compose.Salvage(e, file.Fault()); err != nil {
		return nil, err
	}
	e.Title, e.Authors, e.Date = file.Title, strings.Split(file.Author, ";"), file.Created
	return e, gallery.Finish(e)
}

func readStreams(file *ole.File, gallery *flow.Gallery) (*corpus.Extraction, error) {
	switch {
	case file.Has("DRMContent"), file.Has("DRMDataSpace"):
		return nil, corpus.Refuse(corpus.Encrypted, "the file is protected by rights management")
	case file.Has("EncryptedPackage"):
		return nil, compose.ErrPassword
	case file.Has("WordDocument"):
		return word.Read(file, gallery)
	case file.Has("Workbook"), file.Has("Book"):
		return excel.Read(file, gallery)
	case file.Has("PowerPoint Document"):
		return powerpoint.Read(file, gallery)
	}
	return nil, refuseOther(file)
}
