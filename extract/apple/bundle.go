package apple

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

// maxUnpackedBytes keeps what is held of one document well under a worker's memory cap.
const maxUnpackedBytes = 512 << 20

// bundle is a document's files. It notes what goes wrong in reading them, for one verdict at the end.
type bundle struct {
	files []*zip.File
	// budget is how many more bytes may be unpacked, and is negative once more were asked for.
	budget  int64
	damaged bool
	// failure is an error of the Blob.
	failure error
}

func openBundle(blob corpus.Blob) (*bundle, error) {
	b := &bundle{budget: min(blob.Size()*corpus.MaxUnpackRatio, maxUnpackedBytes)}
	if b.list(compose.Watch(blob, func(err error) { b.failure = err }), blob.Size()); b.damaged {
		_, err := b.verdict(&corpus.Extraction{})
		return nil, err
	}
	return b, nil
}

// list adds the files of a ZIP file, without those in which macOS keeps attributes.
func (b *bundle) list(archive io.ReaderAt, size int64) {
	listing, err := zip.NewReader(archive, size)
	if listing == nil || err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		b.damaged = true
		return
	}
	for _, file := range listing.File {
		if name := path.Base(file.Name); !file.FileInfo().IsDir() && !strings.HasPrefix(name, "._") && name != ".DS_Store" {
			b.files = append(b.files, file)
		}
	}
}

// find returns a file by name, at the top or in the one folder that zipping a bundle adds.
func (b *bundle) find(names ...string) *zip.File {
	for _, file := range b.files {
		if slices.Contains(names, path.Base(file.Name)) && strings.Count(file.Name, "/") <= 1 && path.Dir(file.Name) != "Data" {
			return file
		}
	}
	return nil
}

func (b *bundle) isEncrypted() bool {
	// iWork '09 marks its cipher as a method of compression, and later versions add a password verifier.
	const cipherMethod, encryptedFlag = 0x636b, 1
	return b.find(".iwpv2", ".iwph") != nil || slices.ContainsFunc(b.files, func(file *zip.File) bool {
		return file.Method == cipherMethod || file.Flags&encryptedFlag != 0
	})
}

// read returns as much of a file as can be read.
func (b *bundle) read(file *zip.File) []byte {
	content, err := file.Open()
	if err != nil {
		b.damaged = true
		return nil
	}
	defer content.Close()
	return b.readAll(content)
}

func (b *bundle) gunzip(data []byte) []byte {
	content, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		b.damaged = true
		return nil
	}
	return b.readAll(content)
}

func (b *bundle) readAll(content io.Reader) []byte {
	data, err := io.ReadAll(io.LimitReader(content, b.budget+1))
	b.damaged = b.damaged || err != nil
	if !b.spend(len(data)) {
		return nil
	}
	return data
}

func (b *bundle) spend(size int) bool {
	b.budget -= int64(size)
	return b.budget >= 0
}

// verdict keeps what was read of a faulty document, and refuses one of which nothing was.
func (b *bundle) verdict(e *corpus.Extraction) (*corpus.Extraction, error) {
	outcome, fault := corpus.Failed, "the file is truncated or damaged"
	switch {
	case b.failure != nil:
		return nil, b.failure
	case b.budget < 0:
		outcome, fault = corpus.Rejected, "it unpacks to more than the limit of 512 MiB or 1,000 times its size"
	case !b.damaged:
		return e, nil
	}
	if len(e.Text) == 0 && len(e.Attachments) == 0 {
		return nil, corpus.Refuse(outcome, "%s", fault)
	}
	compose.AddCaveat(e, "partial: "+fault)
	return e, nil
}
