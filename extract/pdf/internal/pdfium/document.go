package pdfium

import (
	"errors"
	"io"
)

// Why a document does not open.
var (
	ErrPassword = errors.New("the document needs a password")
	ErrSecurity = errors.New("the document's security handler is not supported")
	ErrFormat   = errors.New("the document's structure cannot be read")
)

const (
	codePassword = 4
	codeSecurity = 5
	fullXFA      = 2
	// renewalGrowth is how far the memory may grow before the instance is replaced. PDFium keeps every stream
	// that it has met, so a long scan would otherwise end up in memory whole.
	renewalGrowth = 192 << 20
)

// Document is an open PDF. It is for one goroutine, and its contents are read only inside Try.
type Document struct {
	*module
	file         *watchedFile
	handle, form word
	openedSize   uint32
	// Pages is the number of pages that the document claims.
	Pages int
}

// watchedFile remembers a failed read, which PDFium would take for damage.
type watchedFile struct {
	*io.SectionReader
	err error
}

func (f *watchedFile) Read(buffer []byte) (int, error) {
	expected := f.Size()
	position, _ := f.Seek(0, io.SeekCurrent)
	n, err := f.SectionReader.Read(buffer)
	if err != nil && position+int64(n) < expected {
		f.err = err
	}
	return n, err
}

// Open opens a document with the empty password, and reads the file only as far as needed. The caller closes it.
func Open(file *io.SectionReader) (*Document, error) {
	d := &Document{file: &watchedFile{SectionReader: file}}
	if err := d.load(); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Document) load() (err error) {
	if d.module, err = newModule(); err != nil {
		return err
	}
	d.handle, d.form = d.call("FPDF_LoadCustomDocument", d.fileAccess(d.file, d.file.Size()), 0), 0
	code := d.call("FPDF_GetLastError")
	d.Pages = d.number("FPDF_GetPageCount", d.handle)
	d.openedSize = d.memory.Size()
	switch err := d.failure(); {
	case err != nil || d.handle != 0:
		return err
	case code == codePassword:
		return ErrPassword
	case code == codeSecurity:
		return ErrSecurity
	}
	return ErrFormat
}

func (d *Document) failure() error {
	if d.file.err != nil {
		return d.file.err
	}
	return d.err
}

// Close frees all that the document holds.
func (d *Document) Close() {
	if d.module != nil {
		d.close()
		d.module = nil
	}
}

// Try runs one step of reading, which must not keep a Page. If it returns ErrTrap, the step got zero values from
// some point on, and the next step starts afresh. After any other error, which may be the file's, only Close is left.
func (d *Document) Try(step func()) error {
	if d.err != nil || d.memory.Size()-d.openedSize > renewalGrowth {
		d.Close()
		if err := d.load(); err != nil {
			return err
		}
	}
	step()
	return d.failure()
}

// Info returns an entry of the information dictionary, such as "Title".
func (d *Document) Info(key string) string {
	return d.text("FPDF_GetMetaText", d.handle, d.literal(key))
}

// WasRebuilt reports whether the objects had to be found by scanning the file.
func (d *Document) WasRebuilt() bool {
	return d.call("FPDF_DocumentHasValidCrossReferenceTable", d.handle) == 0
}

// IsDynamicForm reports whether the pages only stand in for an XFA form.
func (d *Document) IsDynamicForm() bool { return d.call("FPDF_GetFormType", d.handle) == fullXFA }
