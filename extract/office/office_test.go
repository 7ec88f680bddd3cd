package office_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"garage/extract"
	"garage/extract/extracttest"
	"garage/internal/corpus"
)

func TestSamples(t *testing.T) {
	extracttest.CheckSamples(t, "docx", "xlsx", "pptx", "odt", "ods", "odp", "epub")
}

func everyKind() []parts {
	return []parts{reviewedWord(), commentedExcel(), powerPoint(), openText(), openSheet(), book("")}
}

func TestWrongNameChangesNothing(t *testing.T) {
	for _, file := range everyKind() {
		for _, name := range []string{"a.xlsx", "a.odp", "a.epub"} {
			equal(t, name, read(t, name, file), read(t, "a.docx", file))
		}
	}
}

func TestPartInUTF16(t *testing.T) {
	main, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("<w:document>" + para("Größe") + "</w:document>")
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "text", string(read(t, "a.docx", openXML(main)).Text), "Größe")
}

func TestDamageKeepsWhatCanBeRead(t *testing.T) {
	var body strings.Builder
	for i := range 5000 {
		body.WriteString(para(fmt.Sprint("line ", i)))
	}
	long := word(body.String()).zip()
	withInner := word(para("line 0")).with("m/in.docx", string(word(para("inner")).zip())).zip()
	for cause, files := range map[string][][]byte{
		"truncated": {long[:len(long)/2], withInner[:len(withInner)-30]},
		"damaged": {
			word(para("line 0"), "footer", "gone.xml").zip(),
			openXML("<w:document>" + para("line 0") + "<w:p").zip(),
			openXML("<w:document>" + para("line 0") + "</w:document><w:document/>").zip(),
		},
	} {
		for _, file := range files {
			e, err := extracttest.Extract(t, "a.docx", file, nil)
			if err != nil || !bytes.HasPrefix(e.Text, []byte("line 0")) || !strings.Contains(e.Caveat, cause) {
				t.Errorf("a %s file gives %v, %.200v", cause, err, e)
			}
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	wantRefusal(t, "cut.docx", word(para("x")).zip()[:60], corpus.Failed, "truncated")
	wantRefusal(t, "other.docx", parts{"a.txt", "x"}.zip(), corpus.Failed, "holds none")
	wantRefusal(t, "deep.docx", word(strings.Repeat("<w:p>", 2000)).zip(), corpus.Failed, "nested")
	wantRefusal(t, "binary.xlsx", parts{"xl/workbook.bin", "x"}.zip(), corpus.Unsupported, "Excel")
	bomb := word(para("x"), slices.Repeat([]string{"header", "h.xml"}, 500)...).with("m/h.xml", "<h>"+strings.Repeat(" ", 100_000)+"</h>")
	wantRefusal(t, "bomb.docx", bomb.zip(), corpus.Failed, "1,000 times")
}

func TestSharedStringCannotOutgrowTheLimit(t *testing.T) {
	file := excel(strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 1000)).with("m/t.xml", "<sst><si><t>"+strings.Repeat("x", 1<<20)+"</t></si></sst>")
	e, err := extracttest.Extract(t, "a.xlsx", file.pack(zip.Store), nil)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(e.Caveat, "64 MiB") || cap(e.Text) > 2*corpus.MaxTextBytes {
		t.Errorf("%d bytes were gathered, with the caveat %q", cap(e.Text), e.Caveat)
	}
}

type failingDisk struct {
	io.ReaderAt
	reads *int
}

var errDisk = errors.New("input/output error")

func (d failingDisk) ReadAt(p []byte, offset int64) (int, error) {
	if *d.reads--; *d.reads < 0 {
		return 0, errDisk
	}
	return d.ReaderAt.ReadAt(p, offset)
}

func TestDiskErrorIsNoVerdict(t *testing.T) {
	file := reviewedWord().zip()
	for allowed := 0; ; allowed++ {
		left := allowed
		blob := corpus.BlobAt(failingDisk{bytes.NewReader(file), &left}, int64(len(file)))
		_, err := extract.Extract(t.Context(), extract.Identify("a.docx", file), blob, extract.Options{})
		if left >= 0 {
			return
		}
		if !errors.Is(err, errDisk) {
			t.Fatalf("after %d reads: %v", allowed, err)
		}
	}
}

// FuzzParts changes the XML, which changes to a packed file would seldom reach.
func FuzzParts(f *testing.F) {
	for _, file := range everyKind() {
		f.Add(strings.Join(file, "\x00"))
	}
	f.Fuzz(func(t *testing.T, joined string) {
		file := strings.Split(joined, "\x00")
		for i := 0; i < len(file); i += 2 {
			if len(file[i]) > 100 || strings.HasSuffix(file[i], "/") {
				return
			}
		}
		checkNoCrash(t, parts(file[:len(file)&^1]).pack(zip.Store))
	})
}

func FuzzFile(f *testing.F) {
	for _, file := range everyKind() {
		packed := file.zip()
		f.Add(packed)
		f.Add(packed[:len(packed)/2])
	}
	f.Fuzz(checkNoCrash)
}

func checkNoCrash(t *testing.T, file []byte) {
	_, err := extract.Extract(t.Context(), extract.Identify("a.docx", nil), corpus.BlobOf(file), extract.Options{})
	if _, refused := errors.AsType[*corpus.RefusalError](err); err != nil && (!refused || strings.Contains(err.Error(), "crashed")) {
		t.Fatal(err)
	}
}
