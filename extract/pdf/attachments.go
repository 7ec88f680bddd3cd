package pdf

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"garage/extract/internal/compose"
	"garage/extract/pdf/internal/pdfium"
	"garage/internal/corpus"
)

const (
	maxAttachments     = 5000
	maxAttachmentBytes = 256 << 20
	// noRoom marks that a limit was met. Learning a file's size takes unpacking it, so none is tried after that.
	noRoom = -1
)

func (r *reader) attach(file pdfium.Attachment) {
	if r.attachmentRoom == noRoom {
		return
	}
	data, fits := file.Data(r.attachmentRoom)
	if !fits || len(r.result.Attachments) == maxAttachments {
		r.attachmentRoom = noRoom
		compose.AddCaveat(&r.result, fmt.Sprintf("partial: embedded files were left out, past %d files, %d MiB or %d times the size of the PDF",
			maxAttachments, maxAttachmentBytes>>20, corpus.MaxUnpackRatio))
		return
	}
	r.attachmentRoom -= len(data)
	name := path.Base(strings.ReplaceAll(cmp.Or(file.Name(), "attachment"), `\`, "/"))
	// PDF/A lists the file of an annotation with those of the document too.
	isCopy := func(a corpus.Attachment) bool { return a.Name == name && slices.Equal(a.Data, data) }
	if len(data) > 0 && !slices.ContainsFunc(r.result.Attachments, isCopy) {
		r.result.Attachments = append(r.result.Attachments, corpus.Attachment{Name: name, Data: data})
	}
}
