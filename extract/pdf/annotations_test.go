package pdf_test

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"garage/internal/corpus"
)

func (f *file) annotation(format string, args ...any) string {
	return f.add("<</Type/Annot/Rect[0 0 10 10]"+format+">>", args...)
}

func annots(references ...string) string { return "/Annots[" + strings.Join(references, " ") + "]" }

func TestCommentsAndReplies(t *testing.T) {
	f := newFile()
	first := f.annotation("/Subtype/Highlight/T(Ada)/M(D:20240305143000Z)/Contents(Is this so?)/QuadPoints[70 698 200 698 70 685 200 685]")
	reply := f.annotation("/Subtype/Text/T(Emmy)/Contents(It is.)/IRT %s", first)
	state := f.annotation("/Subtype/Text/Contents(Completed set by Ada)/State(Completed)/StateModel(Review)/IRT %s", first)
	popup := f.annotation("/Subtype/Popup/Contents(Is this so?)")
	circular := f.annotation("/Subtype/FreeText/Contents(Typed on)/IRT %s", f.ahead(1))
	f.page(lines(700, "line above", "marked words", "line below"), annots(reply, first, state, popup, circular))
	e := f.read(t)
	wantText(t, e, "line above\nmarked words\nline below\n\nIs this so?\n\nIt is.\n\nTyped on")
	want := []corpus.Comment{
		{Kind: corpus.Remark, Start: 36, End: 47, Author: "Ada", Time: time.Date(2024, 3, 5, 14, 30, 0, 0, time.UTC), Anchor: "marked words", Resolved: true},
		{Kind: corpus.Remark, Start: 49, End: 55, Author: "Emmy", Anchor: "marked words", Parent: 1},
		{Kind: corpus.Remark, Start: 57, End: 65, Anchor: "page 1"},
	}
	if !slices.Equal(e.Comments, want) {
		t.Errorf("the comments are %+v", e.Comments)
	}
}

func TestFormValues(t *testing.T) {
	f := newFile()
	name := f.annotation("/Subtype/Widget/FT/Tx/T(f1)/TU(Full name:)/V(Ada Lovelace)")
	kid := f.annotation("/Subtype/Widget/Parent %s", f.ahead(2))
	city := f.add("<</FT/Tx/T(City)/V(London)/Kids[%s]>>", kid)
	secret := f.annotation("/Subtype/Widget/FT/Tx/T(PIN)/Ff 8192/V(4711)")
	box := "/Subtype/Widget/FT/Btn/T(%s)/V/%s/AS/%[2]s/AP<</N<</Yes %s>>>>"
	ticked, unticked := f.annotation(box, "Member", "Yes", f.stream("", "")), f.annotation(box, "Retired", "Off", f.stream("", ""))
	unlisted := f.annotation("/Subtype/Widget/FT/Tx/T(Note)/V(merged in)")
	f.catalog = fmt.Sprintf("/AcroForm<</Fields[%s %s %s %s %s]>>", name, city, secret, ticked, unticked)
	f.page(lines(700, "Application"), annots(name, kid, secret, ticked, unticked, unlisted))
	wantText(t, f.read(t), "Application\n\nFull name: Ada Lovelace\nCity: London\nMember: Yes\nNote: merged in")
}

func TestAttachments(t *testing.T) {
	f := newFile()
	pinned := f.add(`<</Type/Filespec/F(C:\\notes\\pinned.txt)/EF<</F %s>>>>`, f.stream("", "on a page"))
	listed := f.add("<</Type/Filespec/F(invoice.xml)/EF<</F %s>>>>", f.stream("/Filter/ASCIIHexDecode", "3C612F3E>"))
	f.catalog = fmt.Sprintf("/Names<</EmbeddedFiles<</Names[(a) %s (b) %s (c) <</F(link.txt)>>]>>>>", listed, pinned)
	f.page(lines(700, "text"), annots(f.annotation("/Subtype/FileAttachment/FS %s", pinned)))
	want := []corpus.Attachment{{Name: "pinned.txt", Data: []byte("on a page")}, {Name: "invoice.xml", Data: []byte("<a/>")}}
	if got := f.read(t).Attachments; !reflect.DeepEqual(got, want) {
		t.Errorf("the attachments are %q", got)
	}
}

func TestAttachmentThatUnpacksTooFarIsLeftOut(t *testing.T) {
	deflate := func(data []byte) []byte {
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		if _, err := w.Write(data); err != nil || w.Close() != nil {
			t.Fatal("cannot compress")
		}
		return packed.Bytes()
	}
	f := newFile()
	zeros := f.stream("/Filter[/FlateDecode/FlateDecode]", string(deflate(deflate(make([]byte, 8<<20)))))
	f.catalog = fmt.Sprintf("/Names<</EmbeddedFiles<</Names[(a) <</F(zeros)/EF<</F %s>>>>]>>>>", zeros)
	f.page(lines(700, "text"), "")
	if e := f.read(t); len(e.Attachments) != 0 || !strings.Contains(e.Caveat, "1000 times") {
		t.Errorf("%d attachments and the caveat %q", len(e.Attachments), e.Caveat)
	}
}
