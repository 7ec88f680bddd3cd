package pdf_test

import (
	"bytes"
	"context"
	"crypto/md5"
	"crypto/rc4"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"garage/extract/extracttest"
	"garage/extract/pdf"
	"garage/internal/corpus"
)

func wantRefusal(t *testing.T, data []byte, outcome corpus.Outcome, reason string) {
	t.Helper()
	_, err := extracttest.Extract(t, "a.pdf", data, nil)
	if refusal, ok := errors.AsType[*corpus.RefusalError](err); !ok || refusal.Outcome != outcome || !strings.Contains(refusal.Reason, reason) {
		t.Errorf("got %v, want %s: %s", err, outcome, reason)
	}
}

// encrypted builds a file under revision 2 of the standard security handler.
func encrypted(password string) *file {
	const padding = "\x28\xBF\x4E\x5E\x4E\x75\x8A\x41\x64\x00\x4E\x56\xFF\xFA\x01\x08\x2E\x2E\x00\xB6\xD0\x68\x3E\x80\x2F\x0C\xA9\xFE\x64\x53\x69\x7A"
	seal := func(key []byte, text string) string {
		cipher, _ := rc4.NewCipher(key)
		data := []byte(text)
		cipher.XORKeyStream(data, data)
		return string(data)
	}
	owner := strings.Repeat("o", 32)
	key := md5.Sum([]byte((password + padding)[:32] + owner + "\xC0\xFF\xFF\xFF" + "id"))
	const contentObject = 4
	contentKey := md5.Sum(slices.Concat(key[:5], []byte{contentObject, 0, 0, 0, 0}))
	f := newFile()
	f.page(seal(contentKey[:10], lines(700, "no copying allowed")), "")
	f.trailer = fmt.Sprintf("/ID[(id)(id)]/Encrypt<</Filter/Standard/V 1/R 2/P -64/O(%s)/U<%X>>>", owner, seal(key[:5], padding))
	return f
}

func TestEncryption(t *testing.T) {
	wantText(t, encrypted("").read(t), "no copying allowed")
	wantRefusal(t, encrypted("secret").bytes(), corpus.Encrypted, "password")
	f := encrypted("")
	f.trailer = "/Encrypt<</Filter/Adobe.PubSec>>"
	wantRefusal(t, f.bytes(), corpus.Encrypted, "certificate")
}

func threePages() *file {
	f := newFile()
	for _, word := range []string{"first", "second", "third"} {
		f.page(lines(700, word), "")
	}
	return f
}

func TestTruncatedFileKeepsItsFirstPages(t *testing.T) {
	data := threePages().bytes()
	start, _, _ := bytes.Cut(data, []byte("third"))
	e, err := extracttest.Extract(t, "a.pdf", start, nil)
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, e, "first\n\nsecond")
	if !strings.Contains(e.Caveat, "truncated") {
		t.Errorf("the caveat is %q", e.Caveat)
	}
	wantRefusal(t, data[:100], corpus.Failed, "truncated")
	wantRefusal(t, []byte("%PDF-1.7\nnoise\n%%EOF"), corpus.Failed, "damaged")
}

func TestMissingPageCostsOnlyItself(t *testing.T) {
	f := threePages()
	f.pages[1] = "99 0 R"
	e := f.read(t)
	wantText(t, e, "first\n\nthird")
	if e.Caveat != "partial: 1 of its 3 pages are damaged" {
		t.Errorf("the caveat is %q", e.Caveat)
	}
}

// flakyDisk fails on the reads that touch one byte.
type flakyDisk struct {
	*bytes.Reader
	bad int64
}

var errDisk = errors.New("input/output error")

func (d flakyDisk) ReadAt(buffer []byte, offset int64) (int, error) {
	if offset <= d.bad && d.bad < offset+int64(len(buffer)) {
		return 0, errDisk
	}
	return d.Reader.ReadAt(buffer, offset)
}

func TestErrorsOfTheSurroundingsAreNotVerdicts(t *testing.T) {
	f := newFile()
	f.page(prose+f.scan(), "")
	data := f.bytes()
	read := func(ctx context.Context, bad int) error {
		blob := corpus.BlobAt(flakyDisk{bytes.NewReader(data), int64(bad)}, int64(len(data)))
		_, err := pdf.Extractors()[0].Read(ctx, corpus.Input{Blob: blob, Alive: func() {}})
		return err
	}
	for _, bad := range []int{0, len(data) / 2, len(data) - 1} {
		if err := read(t.Context(), bad); !errors.Is(err, errDisk) {
			t.Errorf("a fault at byte %d gave %v", bad, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := read(ctx, -1); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}

func FuzzRead(f *testing.F) {
	whole := threePages()
	whole.page(whole.glyphs(700, "(", "ם", "لا", "1", " ", "a", "-")+whole.glyphs(688, "b"), annots(whole.annotation("/Subtype/Text/Contents(a)")))
	data := whole.bytes()
	f.Add(data)
	f.Add(data[:len(data)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := pdf.Extractors()[0].Read(t.Context(), corpus.Input{Blob: corpus.BlobOf(data), Alive: func() {}})
		if _, refused := errors.AsType[*corpus.RefusalError](err); err != nil && !refused {
			t.Errorf("content caused an error that would be retried: %v", err)
		}
	})
}
