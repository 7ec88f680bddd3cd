package rtf_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"reflect"
	"strings"
	"testing"
	"time"

	"garage/extract/extracttest"
	"garage/extract/rtf"
	"garage/internal/corpus"
)

func read(t *testing.T, content string) *corpus.Extraction {
	t.Helper()
	e, err := extracttest.Extract(t, "a.rtf", []byte(`{\rtf1`+content+`}`), nil)
	if err != nil {
		t.Fatalf("%s: %v", content, err)
	}
	return e
}

func TestSamples(t *testing.T) { extracttest.CheckSamples(t, "rtf") }

var texts = map[string]struct{ content, want string }{
	"document page": {`\ansicpg1251 \'cc\'e8\'f0`, "Мир"},
	"DOS page":      {`\pca caf\'82`, "café"},
	"no page":       {` caf\'e9`, "café"},
	"font pages": {`\ansicpg1252\deff1{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset161 B;}}\'e1{\f0\'e1}\'e1\f0\'e1\plain\'e1`,
		"αáαáα"},
	"two bytes":          {"{\\fonttbl\\f0\\fcharset128 A;}\\f0\\'93\r\n\\'8c\\'83e\\'95\\\\", "東テ表"},
	"fallbacks":          {`\u1078?{\uc2\u26481\'93\'8c}\u1078\'3f!\uc0\u1078 x`, "ж東ж!жx"},
	"surrogates":         {`\u-10179?\u-8704?`, "😀"},
	"Unicode copy":       {`{\upr{?}{\*\ud{\u1078?}}}`, "ж"},
	"symbols":            {` a\~b\_c\-d\emdash\{\}\tab e\line f`, "a b-cd—{}\te\nf"},
	"Cocoa line ends":    {" a\\\nb\\uc0\\u8232 c", "a\n\nb\nc"},
	"Cocoa attachment":   {" a{{\\NeXTGraphic x.png \\width1}\xac}b", "ab"},
	"table":              {`\intbl a\par b\cell\cell c\cell\row\intbl\cell d\cell\row\pard e`, "a b\t\tc\n\td\n\ne"},
	"nested table":       {`\intbl a\cell b\nestcell c\nestcell{\*\nesttableprops\nestrow}{\nonesttables x}\cell\row`, "a\tb c"},
	"margins and notes":  {`{\headerl top}{\headerr top}{\footer foot}a{\*\footnote note}b`, "ab\n\ntop\n\nfoot\n\nnote"},
	"text box":           {` a{\shp{\*\shpinst{\sp{\sn x}{\sv 1}}{\shptxt box}}{\shprslt box}}b\par c`, "ab\n\nbox\n\nc"},
	"WordArt":            {`{\shp{\*\shpinst{\sp{\sn gtextUNICODE}{\sv art}}}}`, "art"},
	"field":              {`{\field{\*\fldinst HYPERLINK "x"}{\fldrslt shown}}`, "shown"},
	"pronunciation":      {`{\field{\*\fldinst EQ \\o\\ad(\\s\\up 9(guide),words)}{\fldrslt}}`, "words"},
	"skipped":            {` a{\*\novel{x}\bin2 }}y}\bin1 {b{\pict\wmetafile8 00ff}`, "ab"},
	"star within groups": {`{\b\*\cs7 kept}`, "kept"},
	"a brace too many":   {` a}\par b`, "a\n\nb"},
}

func TestText(t *testing.T) {
	for name, c := range texts {
		if e := read(t, c.content); string(e.Text) != c.want || e.Caveat != "" {
			t.Errorf("%s: got %q with the caveat %q, want %q", name, e.Text, e.Caveat, c.want)
		}
	}
}

func TestHeadingsAndMetadata(t *testing.T) {
	e := read(t, `\ansicpg1251{\fonttbl{\f0\fcharset0 A;}}{\stylesheet{Normal;}{\s1 heading 1;}{\s7\outlinelevel2 Mine;}}`+
		`{\info{\title \'cc\'e8\'f0}{\author Writer}{\operator Typist}{\creatim\yr2020\mo3\dy4\hr5\min6}}`+
		`\s1 One\par\pard body\par\s7 Three\par\pard\outlinelevel1 Two\par`)
	want := []corpus.Heading{{Offset: 0, Level: 1, Text: "One"}, {Offset: 11, Level: 3, Text: "Three"}, {Offset: 18, Level: 2, Text: "Two"}}
	if !reflect.DeepEqual(e.Headings, want) {
		t.Errorf("headings: %v", e.Headings)
	}
	if e.Title != "Мир" || fmt.Sprint(e.Authors) != "[Writer]" || !e.Date.Equal(time.Date(2020, 3, 4, 5, 6, 0, 0, time.Local)) {
		t.Errorf("metadata: %q %q %v", e.Title, e.Authors, e.Date)
	}
}

func TestCommentsAndChanges(t *testing.T) {
	const packed = 120<<20 | 3<<16 | 4<<11 | 5<<6 | 6
	e := read(t, fmt.Sprintf(`{\*\revtbl{Unknown;}{Editor;}}Pay {\deleted\revauthdel1\revdttmdel%[1]d t{\b e}n}`+
		`{\revised\revauth1\revdttm%[1]d five} {\*\atrfstart 1}euros{\*\atrfend 1}`+
		`{\*\atnid R}{\*\atnauthor Reader}{\*\annotation{\*\atnref 1}{\*\atndate %[1]d}Net?}`+
		`{\*\atnid W}{\*\annotation{\*\atnref 1}{\*\atndate %[1]d}{\*\atnparent -1}Yes}\par`, packed))
	var got []string
	for _, c := range e.Comments {
		got = append(got, fmt.Sprintf("%s|%s|%s|%s|%d|%s", c.Kind, c.Author, c.Time.Format("2006-01-02 15:04"), c.Anchor, c.Parent, e.Text[c.Start:c.End]))
	}
	want := []string{
		"deletion|Editor|2020-03-04 05:06|Pay five euros|0|ten", "insertion|Editor|2020-03-04 05:06|Pay five euros|0|five",
		"comment|Reader|2020-03-04 05:06|euros|0|Net?", "comment|W|2020-03-04 05:06|euros|3|Yes",
	}
	if !reflect.DeepEqual(got, want) || !bytes.HasPrefix(e.Text, []byte("Pay five euros\n")) {
		t.Errorf("got %q in %q", got, e.Text)
	}
}

func TestPictures(t *testing.T) {
	encode := func(side int) []byte {
		var file bytes.Buffer
		if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	first, second := encode(200), encode(300)
	content := fmt.Sprintf(` a{\*\shppict{\pict\pngblip{\*\blipuid 00}%x}}{\pict\pngblip %[1]x}{\pict\pngblip %x}\par b{\pict\pngblip\bin%d %s}`,
		first, encode(16), len(second), second)
	file := input(content)
	if e, err := rtf.Read(t.Context(), file); err != nil || e.Pictures != 2 {
		t.Errorf("want 2 pictures to wait, without the repeat and the icon; the error is %v", err)
	}
	file.OCR = func(_ context.Context, p corpus.Picture) (string, error) {
		return map[string]string{string(first): "first", string(second): "second"}[string(p.Encoded)], nil
	}
	e, err := rtf.Read(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	if string(e.Text) != "a\n\nfirst\n\nb\n\nsecond" {
		t.Errorf("got %q", e.Text)
	}
}

func input(content string) corpus.Input {
	return corpus.Input{
		Blob: corpus.BlobOf([]byte(`{\rtf1` + content + `}`)), Alive: func() {}, Decode: func(data []byte, _ string) []byte { return data },
	}
}

func TestFaults(t *testing.T) {
	if e := read(t, ` kept{{\b cut`); string(e.Text) != "keptcut" || !strings.Contains(e.Caveat, "truncated") {
		t.Errorf("got %q with the caveat %q", e.Text, e.Caveat)
	}
	for content, cause := range map[string]string{`{\rtf1{\fonttbl{\f0 A`: "truncated", `{\rtf1` + strings.Repeat("{", 1<<20): "nest"} {
		_, err := extracttest.Extract(t, "a.rtf", []byte(content), nil)
		if r, ok := errors.AsType[*corpus.RefusalError](err); !ok || r.Outcome != corpus.Failed || !strings.Contains(r.Reason, cause) {
			t.Errorf("got %v, want a failure that says %q", err, cause)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range texts {
		f.Add(c.content)
	}
	f.Add(`{\*\atrfstart 1}a{\*\atrfend 1}{\*\annotation{\*\atnref 1}{\*\atnparent -1}{\deleted b}}{\stylesheet{\s1 heading 1;}}`)
	f.Fuzz(func(t *testing.T, content string) {
		e, err := rtf.Read(t.Context(), input(content))
		if _, refused := errors.AsType[*corpus.RefusalError](err); e == nil && !refused {
			t.Errorf("neither text nor a verdict: %v", err)
		}
	})
}
