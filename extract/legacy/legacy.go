// Package legacy reads the binary formats of Word, Excel and PowerPoint up to 2003. All three are compound files,
// so the streams inside decide what a file is, and not its name.
package legacy

import (
	"bytes"
	"context"
	"strings"

	"garage/extract/internal/compose"
	"garage/extract/internal/flow"
	"garage/extract/legacy/internal/excel"
	"garage/extract/legacy/internal/ole"
	"garage/extract/legacy/internal/powerpoint"
	"garage/extract/legacy/internal/word"
	"garage/internal/corpus"
)

// Extractors returns the extractor of compound files.
func Extractors() []corpus.Extractor {
	return []corpus.Extractor{{Name: "legacy", Version: 1, Read: read, Types: []corpus.MediaType{
		"application/msword", "application/vnd.ms-excel", "application/vnd.ms-powerpoint", "application/x-ole-storage",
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
	case file.Fault() != "" && len(e.Text) == 0:
		return nil, file.Failure()
	case file.Fault() != "":
		compose.AddCaveat(e, "partial: "+file.Fault())
	}
	e.Title, e.Authors, e.Date = file.Title, strings.Split(file.Author, ";"), file.Created
	return e, gallery.Finish(e)
}

func readStreams(file *ole.File, gallery *flow.Gallery) (*corpus.Extraction, error) {
	switch {
	case file.Has("DRMContent"), file.Has("DRMDataSpace"):
		return nil, corpus.Refuse(corpus.Encrypted, "the file is protected by rights management")
	case file.Has("EncryptedPackage"):
		return nil, ole.Encrypted()
	case file.Has("WordDocument"):
		return word.Read(file, gallery)
	case file.Has("Workbook"), file.Has("Book"):
		return excel.Read(file, gallery)
	case file.Has("PowerPoint Document"):
		return powerpoint.Read(file, gallery)
	}
	return nil, refuseOther(file)
}
