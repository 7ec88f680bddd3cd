package legacy_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"garage/extract/extracttest"
	"garage/extract/legacy"
	"garage/internal/corpus"
)

func TestSamples(t *testing.T) { extracttest.CheckSamples(t, "doc", "xls", "ppt") }

var created = time.Date(2020, 3, 4, 5, 6, 0, 0, time.UTC)

// summary is in Windows-1251.
func summary() []byte {
	ticks := int(created.Unix()+11644473600) * 10_000_000
	return join(padded(u16(0xFFFE), 24), u32(1), []byte("\xE0\x85\x9F\xF2\xF9\x4F\x68\x10\xAB\x91\x08\x00\x2B\x27\xB3\xD9"), u32(48),
		u32(84, 4, 1, 40, 2, 48, 4, 60, 12, 72), u32(2, 1251), u32(30, 4), []byte("\xCC\xE8\xF0\x00"), u32(30, 4), []byte("A;B\x00"), u32(64, ticks, ticks>>32))
}

func TestSummary(t *testing.T) {
	s := streams{"Workbook": workbook(), "\x05SummaryInformation": summary()}
	if e := read(t, "a.xls", s.file()); e.Title != "Мир" || !slices.Equal(e.Authors, []string{"A", "B"}) || !e.Date.Equal(created) {
		t.Errorf("got %q by %q at %v", e.Title, e.Authors, e.Date)
	}
	// The set lies beyond the stream; the title claims to be a vector of billions.
	for at, damage := range map[int][]byte{44: u32(1 << 30), 96: u32(1<<16|30, -1)} {
		s["\x05SummaryInformation"] = summary()
		copy(s["\x05SummaryInformation"][at:], damage)
		checkWorkbook(t, read(t, "a.xls", s.file()))
	}
}

func TestStreamsDecide(t *testing.T) {
	word2 := join(padded(u16(0xA5DB, 45), 384), []byte("text"))
	for _, name := range []string{"a.doc", "a.PPT", "unnamed"} {
		checkWorkbook(t, read(t, name, streams{"WORKBOOK": workbook()}.file()))
	}
	checkRefused(t, "a.doc", streams{"EncryptedPackage": nil}.file(), corpus.Encrypted, "password")
	checkRefused(t, "a.doc", streams{"VisioDocument": nil}.file(), corpus.Unsupported, "Visio")
	checkRefused(t, "unnamed", streams{"Novel": nil}.file(), corpus.Unsupported, "compound file")
	checkRefused(t, "a.doc", word2, corpus.Unsupported, "Word 2")
}

func TestTruncated(t *testing.T) {
	file := streams{"Workbook": join(bytes.TrimSuffix(workbook(), record(0x0A)), record(0x5C, make([]byte, 5000)), record(0x0A))}.file()
	checkRefused(t, "a.xls", file[:600], corpus.Failed, "truncated")
	if e := read(t, "a.xls", file[:len(file)-2048]); !bytes.Contains(e.Text, []byte("04.03.2020")) || !strings.Contains(e.Caveat, "truncated") {
		t.Errorf("got %q with the caveat %q", e.Text, e.Caveat)
	}
	file = streams{"Workbook": workbook()}.file()
	checkWorkbook(t, read(t, "a.xls", file[:len(file)-100]))
}

func readBlob(t *testing.T, blob corpus.Blob) (*corpus.Extraction, error) {
	return legacy.Extractors()[0].Read(t.Context(), corpus.Input{
		Blob: blob, Alive: func() {}, Decode: func(data []byte, _ string) []byte { return data },
	})
}

var errDisk = errors.New("the disk failed")

// failingDisk has only the start of a file.
type failingDisk []byte

func (d failingDisk) ReadAt(p []byte, offset int64) (int, error) {
	if int(offset)+len(p) > len(d) {
		return 0, errDisk
	}
	return copy(p, d[offset:]), nil
}

func TestErrorOfTheBlobIsNoVerdict(t *testing.T) {
	file := streams{"Workbook": workbook()}.file()
	for _, readable := range []int{600, 2500} {
		if _, err := readBlob(t, corpus.BlobAt(failingDisk(file[:readable]), int64(len(file)))); !errors.Is(err, errDisk) {
			t.Errorf("after %d bytes: %v", readable, err)
		}
	}
}

// FuzzRead changes the streams and not the container, so that most inputs reach the parsers.
func FuzzRead(f *testing.F) {
	word := wordStreams()
	f.Add(uint8(0), word["WordDocument"], word["1Table"])
	f.Add(uint8(0), oldWord(0, 2, []byte("a\r")), []byte{})
	f.Add(uint8(1), workbook(), summary())
	f.Add(uint8(2), presentation()["PowerPoint Document"], []byte{})
	f.Fuzz(func(t *testing.T, kind uint8, main, second []byte) {
		name := [...]string{"WordDocument", "Workbook", "PowerPoint Document"}[kind%3]
		e, err := readBlob(t, corpus.BlobOf(streams{name: main, "1Table": second, "\x05SummaryInformation": second, "Data": word["Data"]}.file()))
		if _, refused := errors.AsType[*corpus.RefusalError](err); e == nil && !refused {
			t.Errorf("neither text nor a verdict: %v", err)
		}
	})
}
