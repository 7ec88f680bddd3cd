package producers

import (
	"archive/tar"
	"errors"
	"io"

	"garage/internal/corpus"
)

const tarArchive archive = "tar"

func listTar(blob corpus.Blob, _ string, yield func(Candidate) bool) error {
	return tarArchive.listTarStream(blob.Reader(), yield)
}

func (a archive) listTarStream(stream io.Reader, yield func(Candidate) bool) error {
	reader, keys := tar.NewReader(stream), memberKeys{}
	open := func() (io.ReadCloser, error) { return io.NopCloser(reader), nil }
	for {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return err
		}
		if header.Typeflag != tar.TypeReg && header.Typeflag != tar.TypeGNUSparse {
			continue
		}
		if key, wanted := keys.add(header.Name); wanted && !yield(a.member(key, header.Size, header.ModTime, 0, open)) {
			return nil
		}
	}
}
