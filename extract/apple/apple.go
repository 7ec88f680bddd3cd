// Package apple reads Pages, Numbers and Keynote documents, RTFD bundles and Safari's web archives.
// No Go library reads iWork; its field numbers are those of the apps' own protobuf descriptors.
package apple

import (
	"context"

	"garage/extract/internal/compose"
	"garage/extract/internal/media"
	"garage/internal/corpus"
)

// Extractors returns the extractors of Apple's formats. A bundle comes as a ZIP file of its folder.
func Extractors() []corpus.Extractor {
	type types = []corpus.MediaType
	return []corpus.Extractor{
		{Name: "iwork", Version: 1, Read: readIWork, Types: types{
			media.Pages, media.Numbers, media.Keynote, media.IWork,
		}},
		{Name: "rtfd", Version: 1, Read: readRTFD, Types: types{media.RTFD}},
		{Name: "webarchive", Version: 1, Read: readWebArchive, Types: types{media.WebArchive}},
	}
}

// readIWork goes by the content, so any of the three apps' documents may have any of their endings.
func readIWork(ctx context.Context, input corpus.Input) (*corpus.Extraction, error) {
	b, err := openBundle(input.Blob)
	if err != nil {
		return nil, err
	}
	if b.isEncrypted() {
		return nil, compose.ErrPassword
	}
	out := &layout{ctx: ctx, alive: input.Alive, written: map[string]bool{}}
	if index := b.find("index.xml", "index.xml.gz", "index.apxl", "index.apxl.gz"); index != nil {
		readXML(b, index, out)
	} else {
		readIWA(loadObjects(b, input.Alive), out)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !out.recognised {
		b.damaged = true
	}
	return b.verdict(out.finish())
}
