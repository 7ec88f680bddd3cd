package office_test

import "testing"

func shape(placeholder, text string) string {
	if placeholder != "" {
		placeholder = `<p:ph type="` + placeholder + `"/>`
	}
	return `<p:sp><p:nvSpPr>` + placeholder + `</p:nvSpPr><p:txBody><a:p><a:r><a:t>` + text + `</a:t></a:r></a:p></p:txBody></p:sp>`
}

func powerPoint() parts {
	return openXML(`<p:presentation><p:sldIdLst><p:sldId id="256" r:id="s2.xml"/><p:sldId r:id="s1.xml" id="257"/></p:sldIdLst></p:presentation>`,
		"slide", "s1.xml", "slide", "s2.xml", "authors", "a.xml").with(
		"m/a.xml", `<l><author id="{A}" name="Host"/></l>`,
		"m/s2.xml", `<p:sld>`+shape("body", "Point")+shape("title", "Opening")+`<dgm:relIds r:dm="d.xml"/></p:sld>`,
		"m/_rels/s2.xml.rels", links("notesSlide", "n.xml", "slideLayout", "l.xml", "diagramData", "d.xml"),
		"m/d.xml", `<dgm:dataModel><dgm:t><a:p><a:r><a:t>Step</a:t></a:r></a:p></dgm:t></dgm:dataModel>`,
		"m/n.xml", `<p:notes>`+shape("body", "Say this")+`<a:p><a:fld type="slidenum"><a:t>1</a:t></a:fld></a:p></p:notes>`,
		"m/l.xml", `<p:sldLayout>`+shape("title", "Click to edit")+shape("", "Motto")+`</p:sldLayout>`,
		"m/s1.xml", `<p:sld><c:chart r:id="ch.xml"/></p:sld>`,
		"m/_rels/s1.xml.rels", links("slideLayout", "l.xml", "chart", "ch.xml", "comments", "c.xml"),
		"m/ch.xml", `<c:chartSpace><c:chart><c:title><c:tx><a:p><a:r><a:t>Share</a:t></a:r></a:p></c:tx></c:title><c:ser>
			<c:tx><c:f>A1</c:f><c:pt idx="0"><c:v>North</c:v></c:pt></c:tx>
			<c:cat><c:pt idx="0"><c:v>May</c:v></c:pt><c:pt idx="1"><c:v>June</c:v></c:pt></c:cat>
			<c:val><c:formatCode>0%</c:formatCode><c:pt idx="1"><c:v>0.25</c:v></c:pt></c:val></c:ser></c:chart></c:chartSpace>`,
		"m/c.xml", `<l><cm id="1" authorId="{A}" status="resolved" created="2023-02-01T10:00:00.123"><replyLst>
			<reply id="2" authorId="{A}" created="2023-02-02T10:00:00"><txBody><a:p><a:t>Done</a:t></a:p></txBody></reply></replyLst>
			<txBody><a:p><a:t>Update</a:t></a:p></txBody></cm></l>`)
}

func TestPowerPointFollowsTheShow(t *testing.T) {
	e := read(t, "a.ppsx", powerPoint())
	equal(t, "text", string(e.Text), "Opening\n\nPoint\n\nStep\n\nSay this\n\nMotto\n\nShare\n\n\tMay\tJune\nNorth\t\t25%\n\nUpdate\n\nDone")
	equal(t, "title", e.Title, "Opening")
	equal(t, "outline", outline(t, e), []string{"1 Opening", "slide 1: Opening", "slide 2: Share"})
	equal(t, "comments", comments(e), []string{"comment|Host|2023-02-01|slide 2|0|true|Update", "comment|Host|2023-02-02|slide 2|1|true|Done"})
}
