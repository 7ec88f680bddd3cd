package producers

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"iter"
	"time"

	"garage/internal/corpus"
)

// ErrBomb ends the listing of a container that unpacks to too much.
var ErrBomb = corpus.Refuse(corpus.Rejected, "it unpacks to over the limit of %d times its size", corpus.MaxUnpackRatio)

var errEncryptedMember = corpus.Refuse(corpus.Encrypted, "it needs the archive's password; unpack it to have it indexed")

// archive is a format of container, by the name that its errors use.
type archive string

// members makes a listing from a function that yields candidates, and turns its error or panic into the last result.
func (a archive) members(list func(corpus.Blob, string, func(Candidate) bool) error) func(corpus.Blob, string) iter.Seq2[Candidate, error] {
	return func(blob corpus.Blob, name string) iter.Seq2[Candidate, error] {
		return func(yield func(Candidate, error) bool) {
			yielding := false
			err := func() (err error) {
				defer func() {
					if !yielding {
						a.catch(&err, recover())
					}
				}()
				return list(blob, name, func(candidate Candidate) bool {
					yielding = true
					more := yield(candidate, nil)
					yielding = false
					return more
				})
			}()
			if err != nil {
				yield(Candidate{}, a.damage(err))
			}
		}
	}
}

func (a archive) catch(err *error, panicked any) {
	if panicked != nil {
		*err = corpus.Refuse(corpus.Failed, "the %s file is damaged (%v)", a, panicked)
	}
}

// damage keeps verdicts as they are, and errors of the disk too, so that those are retried.
func (a archive) damage(err error) error {
	_, isVerdict := errors.AsType[*corpus.RefusalError](err)
	if _, ofDisk := errors.AsType[*fs.PathError](err); isVerdict || ofDisk {
		return err
	}
	return corpus.Refuse(corpus.Failed, "the %s file is damaged or incomplete (%v)", a, err)
}

// member returns a candidate whose errors of opening and reading name the archive as their cause.
func (a archive) member(key string, size int64, modified time.Time, checksum uint32, open func() (io.ReadCloser, error)) Candidate {
	stat := corpus.Stat{Size: size, Ctime: int64(checksum)}
	if year := modified.Year(); year > 1970 && year < 2200 {
		stat.Mtime = modified.UnixNano()
	}
	return Candidate{Key: key, Kind: corpus.Member, Stat: stat, Open: func() (_ io.ReadCloser, _ *corpus.Stat, err error) {
		defer func() { a.catch(&err, recover()) }()
		content, err := open()
		if err != nil {
			return nil, nil, a.damage(err)
		}
		return memberContent{content, a}, nil, nil
	}}
}

type memberContent struct {
	io.ReadCloser
	archive archive
}

func (c memberContent) Read(p []byte) (n int, err error) {
	defer func() { c.archive.catch(&err, recover()) }()
	if n, err = c.ReadCloser.Read(p); err != nil && err != io.EOF { //nolint:errorlint // A Reader returns EOF itself.
		err = c.archive.damage(err)
	}
	return n, err
}

// Attachments yields the files embedded in a document as its members.
func Attachments(attachments []corpus.Attachment) iter.Seq2[Candidate, error] {
	return func(yield func(Candidate, error) bool) {
		keys := memberKeys{}
		for _, attachment := range attachments {
			key, wanted := keys.add(cmp.Or(attachment.Name, "attachment"))
			open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(attachment.Data)), nil }
			if wanted && !yield(archive("embedded").member(key, int64(len(attachment.Data)), time.Time{}, 0, open), nil) {
				return
			}
		}
	}
}
