package office_test

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"testing"
	"time"

	"garage/extract/extracttest"
	"garage/internal/corpus"
)

func run(text string) string { return `<w:r><w:t xml:space="preserve">` + text + `</w:t></w:r>` }

func para(text string) string { return "<w:p>" + run(text) + "</w:p>" }

func word(body string, pairs ...string) parts {
	return openXML("<w:document><w:body>"+body+"</w:body></w:document>", pairs...)
}

func styled(style, text string) string {
	return `<w:p><w:pPr><w:pStyle w:val="` + style + `"/><w:tabs><w:tab/></w:tabs></w:pPr>` + run(text) + `</w:p>`
}

func TestWordKeepsDocumentOrder(t *testing.T) {
	box := "<w:txbxContent>" + para("Boxed") + "</w:txbxContent>"
	field := func(step string) string { return `<w:r><w:fldChar w:fldCharType="` + step + `"/></w:r>` }
	e := read(t, "a.dotm", word(styled("berschrift2", "Plan")+styled("Eigen", "Goals")+styled("Inhalt", "Contents")+styled("Loop", "Body")+
		`<w:p>`+run("Sp")+`<w:r><mc:AlternateContent><mc:Choice>`+box+`</mc:Choice><mc:Fallback>`+box+`</mc:Fallback></mc:AlternateContent></w:r>`+
		run("lit &amp; co")+`<w:r><w:noBreakHyphen/><w:t>op</w:t><w:tab/><w:t>x</w:t><w:br/><w:t>y</w:t></w:r></w:p>`+
		`<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>`+para("a")+para("b")+`</w:tc><w:tc><w:p/></w:tc><w:tc>`+para("d")+`</w:tc></w:tr>`+
		`<w:tr><w:trPr><w:gridBefore w:val="1"/></w:trPr><w:tc>`+para("e")+`</w:tc></w:tr></w:tbl>`+
		`<w:p>`+field("begin")+`<w:r><w:instrText>IF</w:instrText></w:r>`+field("begin")+field("separate")+run("operand")+field("end")+
		field("separate")+run("Result")+field("end")+`</w:p>`,
		"styles", "s.xml", "header", "h1.xml", "header", "h2.xml", "endnotes", "../n%201.xml").with(
		"m/s.xml", `<w:styles><w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style>
			<w:style w:styleId="Eigen"><w:basedOn w:val="berschrift2"/></w:style>
			<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>
			<w:style w:styleId="Inhalt"><w:basedOn w:val="berschrift2"/><w:pPr><w:outlineLvl w:val="9"/></w:pPr></w:style></w:styles>`,
		"m/h1.xml", "<w:hdr>"+para("Top")+"</w:hdr>", "m/h2.xml", "<w:hdr>"+para("Top")+"</w:hdr>",
		"n 1.xml", "<w:endnotes><w:endnote>"+para("Note")+"</w:endnote></w:endnotes>",
		"docProps/core.xml", `<p><dc:title>Report</dc:title><dc:creator>A; B</dc:creator><t:created>2021-03-04T12:00:00Z</t:created><keywords>tag</keywords></p>`))
	equal(t, "text", string(e.Text),
		"Plan\n\nGoals\n\nContents\n\nBody\n\nSplit & co-op\tx\ny\n\nBoxed\n\na b\t\t\td\n\te\n\nResult\n\nNote\n\nTop\n\ntag")
	equal(t, "outline", outline(t, e), []string{"2 Plan", "2 Goals"})
	equal(t, "metadata", fmt.Sprint(e.Title, e.Authors, e.Date.Format(time.DateOnly)), "Report[A B]2021-03-04")
}

func reviewedWord() parts {
	const signed = ` w:author="Editor" w:date="2022-05-06T12:00:00Z"`
	deleted := func(text string) string {
		return `<w:del` + signed + `><w:r><w:delText>` + text + `</w:delText></w:r></w:del>`
	}
	return word(`<w:p><w:pPr><w:rPr><w:del`+signed+`/></w:rPr></w:pPr>`+run("Pay ")+deleted("fif")+deleted("ty")+`<w:ins`+signed+`>`+run("ninety")+`</w:ins></w:p>`+
		`<w:p>`+run(" by ")+`<w:commentRangeStart w:id="7"/>`+run("Friday")+`<w:commentRangeEnd w:id="7"/><w:r><w:commentReference w:id="7"/></w:r></w:p>`,
		"comments", "c.xml", "commentsExtended", "x.xml").with(
		"m/c.xml", `<w:comments><w:comment w:id="8"`+signed+`><w:p w14:paraId="B">`+run("Agreed")+`</w:p></w:comment><w:comment w:id="9"><w:p/></w:comment>`+
			`<w:comment w:id="7" w:author="Client" w:date="2022-05-05T12:00:00Z"><w:p w14:paraId="A">`+run("Too soon")+`</w:p></w:comment></w:comments>`,
		"m/x.xml", `<x><commentEx w15:paraId="A" w15:done="1"/><commentEx w15:paraId="B" w15:paraIdParent="A" w15:done="0"/></x>`)
}

func TestWordCommentsAndChanges(t *testing.T) {
	e := read(t, "a.docx", reviewedWord())
	equal(t, "accepted text", string(e.Text[:e.Comments[0].Start]), "Pay ninety by Friday\n\n")
	equal(t, "comments", comments(e), []string{
		"deletion|Editor|2022-05-06|Pay ninety by Friday|0|false|fifty",
		"insertion|Editor|2022-05-06|Pay ninety by Friday|0|false|ninety",
		"comment|Client|2022-05-05|Friday|0|true|Too soon",
		"comment|Editor|2022-05-06|Friday|3|true|Agreed",
	})
}

func ocrWidth(_ context.Context, p corpus.Picture) (string, error) {
	size, err := png.DecodeConfig(bytes.NewReader(p.Encoded))
	return fmt.Sprint("width ", size.Width), err
}

func TestPicturesAndEmbeddedFiles(t *testing.T) {
	shown := func(id string) string {
		return `<w:p><w:r><w:drawing><a:blip r:embed="` + id + `"/></w:drawing></w:r></w:p>`
	}
	inner := string(word(para("inner")).zip())
	file := word(para("Before")+shown("a.png")+shown("copy.png")+shown("icon.png")+shown("v.emf")+para("After")+
		`<w:p><w:r><w:object><v:imagedata r:id="preview.png"/><o:OLEObject r:id="in.docx"/></w:object></w:r></w:p>`,
		"image", "a.png", "image", "copy.png", "image", "icon.png", "image", "v.emf", "image", "preview.png", "package", "in.docx").with(
		"m/a.png", picture(300, 200), "m/copy.png", picture(300, 200), "m/icon.png", picture(32, 32), "m/v.emf", "EMF",
		"m/preview.png", picture(400, 200), "m/in.docx", inner)
	e := read(t, "a.docx", file)
	equal(t, "pictures left for OCR", e.Pictures, 1)
	equal(t, "attachments", e.Attachments, []corpus.Attachment{{Name: "in.docx", Data: []byte(inner)}})
	e, err := extracttest.Extract(t, "a.docx", file.zip(), ocrWidth)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "text", string(e.Text), "Before\n\nwidth 300\n\nAfter")
}
