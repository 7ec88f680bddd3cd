package producers

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"compress/bzip2"
	"errors"
	"io"
	"iter"
	"path"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"garage/internal/corpus"
)

const (
	streamBuffer = 64 << 10
	// maxZstdWindow is what "zstd --long" uses.
	maxZstdWindow = 128 << 20
)

// compressed reads a compressed tar file as one container, and any other stream as a container of one member.
func compressed(a archive, decompress func(io.Reader) (io.ReadCloser, error)) func(corpus.Blob, string) iter.Seq2[Candidate, error] {
	return a.members(func(blob corpus.Blob, name string, yield func(Candidate) bool) error {
		plain, err := decompress(bufio.NewReaderSize(blob.Reader(), streamBuffer))
		if err != nil {
			return err
		}
		defer plain.Close()
		stream := bufio.NewReaderSize(&bombGuard{plain, blob.Size() * corpus.MaxUnpackRatio}, streamBuffer)
		if isTar(stream) {
			return a.listTarStream(stream, yield)
		}
		key := cmp.Or(strings.TrimSuffix(name, path.Ext(name)), name)
		only := a.member(key, 0, time.Time{}, 0, func() (io.ReadCloser, error) { return io.NopCloser(stream), nil })
		only.Unsized = true
		yield(only)
		return nil
	})
}

// isTar leaves an error of the stream to the next read, which meets it again.
func isTar(stream *bufio.Reader) bool {
	head, _ := stream.Peek(8 << 10)
	_, err := tar.NewReader(bytes.NewReader(head)).Next()
	return err == nil || errors.Is(err, tar.ErrInsecurePath)
}

type bombGuard struct {
	io.Reader
	room int64
}

func (g *bombGuard) Read(p []byte) (int, error) {
	if g.room < 0 {
		return 0, ErrBomb
	}
	n, err := g.Reader.Read(p)
	g.room -= int64(n)
	return n, err
}

func gunzip(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }

func bunzip2(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(r)), nil }

func unxz(r io.Reader) (io.ReadCloser, error) {
	plain, err := xz.NewReader(r)
	return io.NopCloser(plain), err
}

func unzstd(r io.Reader) (io.ReadCloser, error) {
	plain, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
	if err != nil {
		return nil, err
	}
	return plain.IOReadCloser(), nil
}
