package producers

import (
	"errors"
	"io"
	"math"

	"github.com/bodgit/sevenzip"

	"garage/internal/corpus"
)

const sevenZipArchive archive = "7z"

func listSevenZip(blob corpus.Blob, _ string, yield func(Candidate) bool) error {
	reader, err := sevenzip.NewReader(blob.Reader(), blob.Size())
	if err != nil {
		return asEncrypted(err)
	}
	keys := memberKeys{}
	for _, file := range reader.File {
		key, wanted := keys.add(file.Name)
		if !wanted || !file.Mode().IsRegular() {
			continue
		}
		open := func() (io.ReadCloser, error) {
			content, err := file.Open()
			return sevenZipContent{content}, asEncrypted(err)
		}
		if !yield(sevenZipArchive.member(key, int64(min(file.UncompressedSize, math.MaxInt64)), file.Modified, file.CRC32, open)) {
			break
		}
	}
	return nil
}

type sevenZipContent struct{ io.ReadCloser }

func (c sevenZipContent) Read(p []byte) (int, error) {
	n, err := c.ReadCloser.Read(p)
	return n, asEncrypted(err)
}

// asEncrypted explains the noise that decrypting without a password gives.
func asEncrypted(err error) error {
	if readErr, ok := errors.AsType[*sevenzip.ReadError](err); ok && readErr.Encrypted {
		return errEncryptedMember
	}
	return err
}
