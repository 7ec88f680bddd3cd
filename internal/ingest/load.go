package ingest

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"time"

	"garage/extract"
	"garage/internal/corpus"
)

// smallBytes is the most of one file that a reader holds in memory beside others.
const smallBytes = 4 << 20

// load identifies the work and, if something can read it, makes its content available and hashes it.
// It settles work that is refused on the way.
func (t *turn) load(w *work) {
	w.release = func() {}
	var known bool
	if w.format, known = extract.ByName(w.name()); !known {
		w.format = extract.FormatOf(extract.Binary)
	}
	err := w.Refusal
	if err == nil && extract.NeedsOpening(w.name()) {
		err = t.open(w)
	}
	if w.reading.Type = w.format.Type; err != nil {
		w.fail(err)
	}
}

func (t *turn) open(w *work) error {
	t.progress.opened.Add(1)
	opened := time.Now()
	stream, stat, err := w.Open()
	if err != nil {
		return err
	}
	w.Stat, w.racy = stat, w.Kind == corpus.File && isRacy(stat, opened)
	// Nothing was written to it, so closing cannot lose anything.
	w.release = func() { _ = stream.Close() }
	head, err := readUpTo(stream, nil, min(stat.Size, extract.HeadBytes))
	if err != nil {
		return err
	}
	w.format = extract.Identify(w.name(), head)
	container := isContainer(w.format.Type)
	_, seekable := stream.(io.ReaderAt)
	switch {
	case !container && !extract.Reads(w.format.Type):
		w.content = corpus.BlobOf(head)
		return nil
	case stat.Size > corpus.MaxFileBytes && (!container || !seekable):
		return corpus.Refuse(corpus.Rejected, "it is larger than the limit of %d GiB", corpus.MaxFileBytes>>30)
	}
	if err := t.hold(w, stream, head, container); err != nil {
		return err
	}
	if !container {
		t.progress.bytes.Add(w.content.Size())
		w.reading.Hash, err = hashOf(w.content)
	}
	return err
}

// hold keeps small content in memory. Larger content stays in its file, or is unpacked to one that has no name.
func (t *turn) hold(w *work, stream io.ReadCloser, head []byte, container bool) error {
	if file, seekable := stream.(io.ReaderAt); seekable && (container || w.Stat.Size > smallBytes) {
		w.content = corpus.BlobAt(file, w.Stat.Size)
		return nil
	}
	defer stream.Close()
	w.release = func() {}
	if w.Stat.Size <= smallBytes {
		data, err := readUpTo(stream, head, w.Stat.Size)
		w.content = corpus.BlobOf(data)
		if err == nil && w.Kind == corpus.Member {
			// A container checks its member's checksum at the end of the stream.
			_, err = io.CopyN(io.Discard, stream, 1)
		}
		return ignoreEOF(err)
	}
	spool, err := os.CreateTemp(t.options.SpoolDir, ".spool")
	if err != nil {
		return err
	}
	w.release = func() { _ = spool.Close() }
	if err := os.Remove(spool.Name()); err != nil {
		return err
	}
	size, err := io.Copy(spool, io.MultiReader(bytes.NewReader(head), io.LimitReader(stream, w.Stat.Size)))
	w.content = corpus.BlobAt(spool, size)
	return err
}

// readUpTo extends start to size bytes, or fewer if the file has shrunk; its stat then shows a change at the next look.
func readUpTo(stream io.Reader, start []byte, size int64) ([]byte, error) {
	if int64(len(start)) == size {
		return start, nil
	}
	data := make([]byte, size)
	n, err := io.ReadFull(stream, data[copy(data, start):])
	return data[:len(start)+n], ignoreEOF(err)
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return err
}

func hashOf(content corpus.Blob) (corpus.Hash, error) {
	if content.Size() <= smallBytes {
		data, err := content.Head(smallBytes)
		return sha256.Sum256(data), err
	}
	hash := sha256.New()
	_, err := io.CopyBuffer(hash, content.Reader(), make([]byte, 256<<10))
	return corpus.Hash(hash.Sum(nil)), err
}

// isRacy reports whether a write just after the read could leave the stat as it is.
func isRacy(stat corpus.Stat, read time.Time) bool {
	granularity := 20 * time.Millisecond
	if stat.Mtime%int64(10*time.Millisecond) == 0 && stat.Ctime%int64(10*time.Millisecond) == 0 {
		granularity = 2 * time.Second
	}
	return read.Sub(time.Unix(0, stat.Ctime)).Abs() < granularity || read.Sub(time.Unix(0, stat.Mtime)).Abs() < granularity
}
