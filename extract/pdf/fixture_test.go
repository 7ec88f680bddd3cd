package pdf_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"garage/extract/extracttest"
	"garage/internal/corpus"
)

// file builds a PDF. Object 1 is the catalog and object 2 the page tree.
type file struct {
	objects, pages, pictures []string
	// letters are those of the font /U, in the order of their codes.
	letters          []string
	catalog, trailer string
}

func newFile() *file { return &file{objects: []string{"", ""}} }

// add returns a reference to a new object.
func (f *file) add(format string, args ...any) string {
	f.objects = append(f.objects, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%d 0 R", len(f.objects))
}

// ahead is a reference to the nth object from now.
func (f *file) ahead(n int) string { return fmt.Sprintf("%d 0 R", len(f.objects)+n) }

func (f *file) stream(entries, data string) string {
	return f.add("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

// page adds a US Letter page. /F is Helvetica, and /U draws the letters that glyphs was given.
func (f *file) page(content, entries string) string {
	var codes strings.Builder
	for i, letter := range f.letters {
		fmt.Fprintf(&codes, "<%02X> <%s>\n", 'A'+i, hexUTF16(letter))
	}
	toUnicode := f.stream("", fmt.Sprintf("begincmap 1 begincodespacerange <00> <FF> endcodespacerange\n%d beginbfchar\n%sendbfchar endcmap", len(f.letters), &codes))
	const helvetica = "/Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding"
	const unmapped = "/Type/Font/Subtype/Type0/BaseFont/X/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/X>>]"
	page := f.add("<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents %s/Resources<</Font<</F<<%s>>/U<<%[2]s/ToUnicode %s>>/X<<%s>>>>/XObject<<%s>>>>%s>>",
		f.stream("", content), helvetica, toUnicode, unmapped, strings.Join(f.pictures, ""), entries)
	f.pages = append(f.pages, page)
	return page
}

func hexUTF16(text string) string {
	var digits strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		fmt.Fprintf(&digits, "%04X", unit)
	}
	return digits.String()
}

// glyphs draws a line from left to right, one glyph for each string.
func (f *file) glyphs(y int, letters ...string) string {
	var codes []byte
	for _, letter := range letters {
		if !slices.Contains(f.letters, letter) {
			f.letters = append(f.letters, letter)
		}
		codes = append(codes, byte('A'+slices.Index(f.letters, letter)))
	}
	return fmt.Sprintf("BT /U 10 Tf 72 %d Td <%X> Tj ET\n", y, codes)
}

// lines draws lines 12 points apart. An empty one leaves a gap.
func lines(y int, texts ...string) string {
	return fmt.Sprintf("BT /F 10 Tf 12 TL 72 %d Td (%s) Tj ET\n", y, strings.Join(texts, ") Tj T* ("))
}

// picture returns the operator that draws a new square picture of one shade into the unit square.
func (f *file) picture(side int, shade byte) string {
	name := fmt.Sprintf("/I%d", len(f.pictures))
	entries := fmt.Sprintf("/Subtype/Image/Width %d/Height %[1]d/ColorSpace/DeviceGray/BitsPerComponent 8", side)
	f.pictures = append(f.pictures, name+" "+f.stream(entries, string(bytes.Repeat([]byte{shade}, side*side))))
	return name + " Do"
}

func placed(operator string, x, y, width, height int) string {
	return fmt.Sprintf("q %d 0 0 %d %d %d cm %s Q\n", width, height, x, y, operator)
}

func (f *file) bytes() []byte {
	f.objects[0] = "<</Type/Catalog/Pages 2 0 R" + f.catalog + ">>"
	f.objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", len(f.pages), strings.Join(f.pages, " "))
	data, table := []byte("%PDF-1.7\n"), "0000000000 65535 f \n"
	for i, object := range f.objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(data))
		data = fmt.Appendf(data, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(data, "xref\n0 %d\n%strailer<</Size %[1]d/Root 1 0 R%[3]s>>\nstartxref\n%d\n%%%%EOF\n", len(f.objects)+1, table, f.trailer, len(data))
}

func (f *file) read(t *testing.T) *corpus.Extraction { return f.readWith(t, nil) }

func (f *file) readWith(t *testing.T, ocr extracttest.OCR) *corpus.Extraction {
	t.Helper()
	e, err := extracttest.Extract(t, "a.pdf", f.bytes(), ocr)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func wantText(t *testing.T, e *corpus.Extraction, want string) {
	t.Helper()
	if string(e.Text) != want {
		t.Errorf("the text is\n%q, want\n%q", e.Text, want)
	}
}
