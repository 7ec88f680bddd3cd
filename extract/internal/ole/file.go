// Package ole holds what the Office 97-2003 formats share: the compound file, its summary and drawing records.
package ole

import (
	"errors"
	"io"
	"strings"

	"github.com/richardlehane/mscfb"

	"garage/internal/corpus"
)

// Signature starts every compound file.
const Signature = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"

const (
	sectorBytes = 512
	// readBytes keeps reads short, as mscfb takes time quadratic in the sectors of one read.
	readBytes = 16 * sectorBytes
)

// File is an open compound file.
type File struct {
	corpus.Input
	Summary
	source  *source
	entries map[string]*mscfb.File
	damaged bool
}

// source keeps the errors that mscfb turns into text.
type source struct {
	*io.SectionReader
	err       error
	truncated bool
}

// ReadAt fills up the last sector, which many programs leave short.
func (s *source) ReadAt(p []byte, offset int64) (int, error) {
	n, err := s.SectionReader.ReadAt(p, offset)
	switch {
	case n == len(p):
		return n, nil
	case !errors.Is(err, io.EOF):
		s.err = err
	case offset+int64(len(p))-s.Size() < sectorBytes:
		clear(p[n:])
		return len(p), nil
	default:
		s.truncated = true
	}
	return n, err
}

// Open reads the directory and the summary of a compound file.
func Open(input corpus.Input) (*File, error) {
	f := &File{Input: input, source: &source{SectionReader: input.Reader()}, entries: map[string]*mscfb.File{}}
	reader, err := mscfb.New(f.source)
	if err != nil {
		f.Damage()
		return nil, f.Failure()
	}
	for _, entry := range reader.File[1:] {
		if len(entry.Path) == 0 {
			f.entries[strings.ToLower(entry.Name)] = entry
		}
	}
	f.readSummary()
	return f, nil
}

// Has reports whether the top level has a stream or storage. Case and a leading control character do not count.
func (f *File) Has(name string) bool { return f.entries[strings.ToLower(name)] != nil }

// Stream returns as much of a top-level stream as can be read. Ask for each only once.
func (f *File) Stream(name string) Bytes {
	entry := f.entries[strings.ToLower(name)]
	if entry == nil {
		return nil
	}
	data := make(Bytes, min(entry.Size, f.Size()))
	for at := 0; at < len(data); {
		n, err := entry.Read(data.Slice(at, readBytes))
		if at += n; err != nil {
			f.Damage()
			return data[:at]
		}
	}
	return data
}

// Damage notes that a part of the file could not be read.
func (f *File) Damage() { f.damaged = true }

// Fault says what is wrong with the file, if anything.
func (f *File) Fault() string {
	switch {
	case !f.damaged:
		return ""
	case f.source.truncated:
		return "the file is truncated"
	}
	return "the file is damaged"
}

// Err is the error of the Blob, if it gave one.
func (f *File) Err() error { return f.source.err }

// Failure is the error for a file that cannot be read at all.
func (f *File) Failure() error {
	if f.Damage(); f.Err() != nil {
		return f.Err()
	}
	return corpus.Refuse(corpus.Failed, "%s", f.Fault())
}
