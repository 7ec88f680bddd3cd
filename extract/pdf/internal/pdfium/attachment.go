package pdfium

import "bytes"

// Attachment is an embedded file.
type Attachment struct {
	m      *module
	handle word
}

// AttachmentCount is the number of files that belong to the document as a whole.
func (d *Document) AttachmentCount() int { return d.number("FPDFDoc_GetAttachmentCount", d.handle) }

// Attachment returns one of the document's files.
func (d *Document) Attachment(index int) Attachment {
	return Attachment{d.module, d.call("FPDFDoc_GetAttachment", d.handle, word(index))}
}

// Name is the file's name, which may be a path.
func (a Attachment) Name() string { return a.m.text("FPDFAttachment_GetName", a.handle) }

// Data unpacks the file. It returns nothing for a mere link to one, and fits is false past limit bytes.
func (a Attachment) Data(limit int) (data []byte, fits bool) {
	m := a.m
	if m.call("FPDFAttachment_GetFile", a.handle, 0, 0, m.out) == 0 {
		return nil, true
	}
	size := int(m.outWord(0))
	if size > limit {
		return nil, false
	}
	m.call("FPDFAttachment_GetFile", a.handle, m.room(size), word(size), m.out)
	return bytes.Clone(m.view(m.buffer, size)), true
}
