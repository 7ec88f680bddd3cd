package ingest

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"garage/extract"
	"garage/internal/corpus"
	"garage/producers"
)

// smallBytes is the most of one file that a reader holds in memory beside others.
const smallBytes = 4 << 20

// load identifies the work and, if something can read it, makes its content available and hashes it.
// It settles work that is refused on the way.
func (r *reader) load(w *work) {
	var known bool
	if w.format, known = extract.ByName(w.at.Name()); !known {
		w.format = extract.FormatOf(extract.Binary)
	}
	w.release = func() {}
	err := w.Refusal
	if err == nil && extract.NeedsOpening(w.at.Name()) {
		err = r.loadContent(w)
	}
	if w.reading.Type = w.format.Type; err != nil {
		w.fail(err)
	}
}

var errTooLarge = corpus.Refuse(corpus.Rejected, "it is larger than the limit of %d GiB", corpus.MaxFileBytes>>30)

func (r *reader) loadContent(w *work) error {
	r.meter.opened.Add(1)
	opened := time.Now()
	stream, stat, err := w.Open()
	if err != nil {
		return err
	} else if stat != nil {
		w.Stat = *stat
	}
	w.racy = w.Kind == corpus.File && isRacy(w.Stat, opened)
	// Nothing was written to it, so closing cannot lose anything.
	w.release = sync.OnceFunc(func() { _ = stream.Close() })
	size := w.Stat.Size
	if w.Unsized {
		size = extract.HeadBytes
	}
	head, err := readUpTo(stream, nil, min(size, extract.HeadBytes))
	if err != nil {
		return err
	}
	w.format = extract.Identify(w.at.Name(), head)
	container := isContainer(w.format.Type)
	file, seekable := stream.(io.ReaderAt)
	switch {
	case !container && !extract.Reads(w.format.Type):
		w.release()
		w.content = corpus.BlobOf(head)
		return nil
	case r.leavesToOCR(w) && len(head) > 0:
		w.release()
		r.settle(w, &corpus.Extraction{Pictures: 1})
		return nil
	case w.Stat.Size > corpus.MaxFileBytes && (!container || !seekable):
		return errTooLarge
	case seekable && (container || size > smallBytes):
		w.content = corpus.BlobAt(file, size)
	case seekable:
		data, readErr := readUpTo(stream, head, size)
		w.release()
		w.content, err = corpus.BlobOf(data), readErr
	default:
		err = r.drain(w, io.MultiReader(bytes.NewReader(head), stream))
	}
	if err != nil {
		return err
	}
	switch w.format = extract.Settle(w.format, w.content); {
	case isContainer(w.format.Type):
	case w.content.Size() > corpus.MaxFileBytes:
		err = errTooLarge
	default:
		r.meter.bytes.Add(w.content.Size())
		w.reading.Hash, err = hashOf(w.content)
	}
	return err
}

// leavesToOCR spares a scan the reading of a new picture. One that was read before is hashed, in case only
// its name or stat has changed.
func (r *reader) leavesToOCR(w *work) bool {
	return !r.forOCR && w.format.Family == extract.Image && extract.NeedsWorker(w.format.Type) &&
		(w.known == nil || w.known.Hash == corpus.Hash{})
}

// drain reads a stream to its end, where a container checks its member's checksum. What is small stays in
// memory, and anything larger goes to a file that has no name.
func (r *reader) drain(w *work, stream io.Reader) error {
	defer w.release()
	w.release = func() {}
	limit, tooLarge := int64(corpus.MaxFileBytes), errTooLarge
	if w.room != nil && *w.room < limit {
		limit, tooLarge = *w.room, producers.ErrBomb
	}
	stream = io.LimitReader(stream, limit+1)
	small := bytes.NewBuffer(make([]byte, 0, min(w.Stat.Size, smallBytes)+bytes.MinRead))
	size, err := small.ReadFrom(io.LimitReader(stream, smallBytes+1))
	if w.content = corpus.BlobOf(small.Bytes()); err == nil && size > smallBytes {
		size, err = r.spool(w, io.MultiReader(small, stream))
	}
	if w.room != nil {
		*w.room = max(*w.room-size, 0)
	}
	if err == nil && size > limit {
		return tooLarge
	}
	return err
}

func (r *reader) spool(w *work, stream io.Reader) (int64, error) {
	file, err := os.CreateTemp(r.spoolDir, ".spool")
	if err != nil {
		return 0, err
	}
	w.release = func() { _ = file.Close() }
	if err := os.Remove(file.Name()); err != nil {
		return 0, err
	}
	size, err := io.Copy(file, stream)
	w.content = corpus.BlobAt(file, size)
	return size, err
}

// readUpTo extends start to size bytes, or fewer if the file has shrunk; its stat then shows a change at the next look.
func readUpTo(stream io.Reader, start []byte, size int64) ([]byte, error) {
	if int64(len(start)) == size {
		return start, nil
	}
	data := make([]byte, size)
	n, err := io.ReadFull(stream, data[copy(data, start):])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return data[:len(start)+n], err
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
