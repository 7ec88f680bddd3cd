package producers

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"iter"
	"math"
	"time"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"golang.org/x/text/encoding/charmap"

	"garage/internal/corpus"
)

const zipEncrypted = 1

func zipMembers(blob corpus.Blob) iter.Seq2[Candidate, error] {
	return func(yield func(Candidate, error) bool) {
		archive, err := zip.NewReader(blob.Reader(), blob.Size())
		if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
			yield(Candidate{}, zipDamage(err))
			return
		}
		archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
		keys := memberKeys{}
		for _, file := range archive.File {
			name := file.Name
			if !utf8.ValidString(name) {
				name, _ = charmap.CodePage437.NewDecoder().String(name)
			}
			if key, wanted := keys.add(name); wanted && file.Mode().IsRegular() && !yield(zipCandidate(key, file), nil) {
				return
			}
		}
	}
}

func zipCandidate(key string, file *zip.File) Candidate {
	stat := corpus.Stat{Size: int64(min(file.UncompressedSize64, math.MaxInt64)), Mtime: zipTime(file).UnixNano(), Ctime: int64(file.CRC32)}
	candidate := Candidate{Key: key, Kind: corpus.Member, Stat: stat}
	if file.Flags&zipEncrypted != 0 {
		candidate.Refusal = corpus.Refuse(corpus.Encrypted, "it needs the archive's password; unpack it to have it indexed")
	}
	candidate.Open = func() (io.ReadCloser, corpus.Stat, error) {
		content, err := file.Open()
		if errors.Is(err, zip.ErrAlgorithm) {
			return nil, stat, corpus.Refuse(corpus.Unsupported, "it is packed with ZIP method %d; unpack it, or pack it with Deflate", file.Method)
		} else if err != nil {
			return nil, stat, zipDamage(err)
		}
		return zipContent{content}, stat, nil
	}
	return candidate
}

// zipTime reads a time without a zone as local, which is what the program that packed it meant.
func zipTime(file *zip.File) time.Time {
	t := file.Modified
	if t.Location() != time.UTC {
		return t
	}
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, time.Local)
}

type zipContent struct{ io.ReadCloser }

func (c zipContent) Read(p []byte) (int, error) {
	n, err := c.ReadCloser.Read(p)
	if err != nil && err != io.EOF { //nolint:errorlint // A Reader returns EOF itself.
		err = zipDamage(err)
	}
	return n, err
}

// zipDamage keeps an error of the disk apart, so that it is retried.
func zipDamage(err error) error {
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return err
	}
	return corpus.Refuse(corpus.Failed, "the ZIP file is damaged or incomplete (%v)", err)
}
