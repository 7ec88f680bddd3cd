package producers

import (
	"archive/zip"
	"errors"
	"io"
	"math"
	"time"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"golang.org/x/text/encoding/charmap"

	"garage/internal/corpus"
)

const zipArchive archive = "ZIP"

const zipEncrypted = 1

func listZIP(blob corpus.Blob, _ string, yield func(Candidate) bool) error {
	reader, err := zip.NewReader(blob.Reader(), blob.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	var unpacked float64
	for _, file := range reader.File {
		unpacked += float64(file.UncompressedSize64)
	}
	if unpacked > float64(blob.Size())*corpus.MaxUnpackRatio {
		return ErrBomb
	}
	reader.RegisterDecompressor(zip.Deflate, flate.NewReader)
	keys := memberKeys{}
	for _, file := range reader.File {
		name := file.Name
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name)
		}
		if key, wanted := keys.add(name); wanted && file.Mode().IsRegular() && !yield(zipCandidate(key, file)) {
			break
		}
	}
	return nil
}

func zipCandidate(key string, file *zip.File) Candidate {
	candidate := zipArchive.member(key, int64(min(file.UncompressedSize64, math.MaxInt64)), zipTime(file), file.CRC32, func() (io.ReadCloser, error) {
		content, err := file.Open()
		if errors.Is(err, zip.ErrAlgorithm) {
			err = corpus.Refuse(corpus.Unsupported, "it is packed with ZIP method %d; unpack it, or pack it with Deflate", file.Method)
		}
		return content, err
	})
	if file.Flags&zipEncrypted != 0 {
		candidate.Refusal = errEncryptedMember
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
