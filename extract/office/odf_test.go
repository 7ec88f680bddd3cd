package office_test

import (
	"strings"
	"testing"

	"garage/internal/corpus"
)

const signature = `<dc:creator>Editor</dc:creator><dc:date>2022-05-06T12:00:00Z</dc:date>`

func openDocument(kind, body string) parts {
	return parts{
		"content.xml", `<o:document-content><o:automatic-styles><s:style s:name="P1" s:family="paragraph" s:parent-style-name="Titre"/>
			<s:style s:name="ta1" s:family="table" s:master-page-name="Main"/></o:automatic-styles>
			<o:body><o:` + kind + `>` + body + `</o:` + kind + `></o:body></o:document-content>`,
		"styles.xml", `<o:document-styles><s:style s:name="Titre" s:family="paragraph" s:default-outline-level="3"/><s:master-page s:name="Main">
			<s:header s:display="false"><t:p>Off</t:p></s:header><s:footer><t:p><d:frame><svg:title>Logo</svg:title><t:p>Foot<t:page-number>1</t:page-number></t:p></d:frame></t:p></s:footer>
			<d:frame p:class="title"><t:p>Click to edit</t:p></d:frame></s:master-page></o:document-styles>`,
		"meta.xml", `<m><dc:title>Minutes</dc:title><m:initial-creator>Clerk</m:initial-creator><dc:creator>Editor</dc:creator></m>`,
	}
}

func openText() parts {
	return openDocument("text", `<t:tracked-changes>
		<t:changed-region t:id="d"><t:deletion><o:change-info>`+signature+`</o:change-info><t:p>fifty</t:p></t:deletion></t:changed-region>
		<t:changed-region t:id="i"><t:insertion><o:change-info>`+signature+`</o:change-info></t:insertion></t:changed-region></t:tracked-changes>
		<t:h t:outline-level="2">Terms</t:h><t:p t:style-name="P1">Price</t:p>
		<t:p>Pay<t:s t:c="999999999"/><t:change t:change-id="d"/><t:change-start t:change-id="i"/>ninety<t:change-end t:change-id="i"/> by `+
		`<o:annotation o:name="r" l:parent-name="a">`+signature+`<t:p>Agreed</t:p></o:annotation>`+
		`<o:annotation o:name="a" l:resolved="true">`+signature+`<t:p>Too soon</t:p></o:annotation>Fri<t:span>day</t:span><o:annotation-end o:name="a"/>`+
		`<t:note><t:note-citation>1</t:note-citation><t:note-body><t:p>Net</t:p></t:note-body></t:note>`+
		`<d:frame><d:text-box><t:p>Boxed</t:p></d:text-box></d:frame>.</t:p>
		<table><table-row><table-cell><t:p>a</t:p></table-cell><covered-table-cell/><table-cell><t:p>c</t:p></table-cell></table-row></table>`)
}

func TestOpenDocumentText(t *testing.T) {
	e := read(t, "a.ott", openText())
	equal(t, "text", string(e.Text[:e.Comments[0].Start]), "Terms\n\nPrice\n\nPay ninety by Friday.\n\nBoxed\n\na\t\tc\n\nNet\n\nFoot\n\n")
	equal(t, "outline", outline(t, e), []string{"2 Terms", "3 Price"})
	equal(t, "title and authors", append(e.Authors, e.Title), []string{"Clerk", "Minutes"})
	equal(t, "comments", comments(e), []string{
		"deletion|Editor|2022-05-06|Pay ninety by Friday.|0|false|fifty",
		"insertion|Editor|2022-05-06|Pay ninety by Friday.|0|false|ninety",
		"comment|Editor|2022-05-06|Friday|0|true|Too soon",
		"comment|Editor|2022-05-06|Friday|3|true|Agreed",
	})
}

func openSheet() parts {
	return openDocument("spreadsheet", `<table t:name="Costs" t:style-name="ta1">
		<table-header-rows><table-row><table-cell t:number-columns-repeated="3"><t:p>Sum</t:p></table-cell></table-row></table-header-rows>
		<table-row t:number-rows-repeated="5"><table-cell t:number-columns-repeated="16384"/></table-row>
		<table-row><table-cell t:number-columns-repeated="2"/>
			<table-cell o:value-type="date" o:date-value="2024-03-15"><o:annotation>`+signature+`<t:p>Late</t:p></o:annotation><t:p>15.03.24</t:p></table-cell>
			<table-cell o:value-type="float" o:value="7"/></table-row>
		<table-row t:number-rows-repeated="1048000"><table-cell t:number-columns-repeated="2000000000"/></table-row></table>`)
}

func TestOpenDocumentSpreadsheet(t *testing.T) {
	e := read(t, "a.ods", openSheet())
	equal(t, "text", string(e.Text), "Costs\nSum\tSum\tSum\n\t\t15.03.24\t7\n\nFoot\n\nLate")
	equal(t, "layout", e.Layout, corpus.Table)
	equal(t, "outline", outline(t, e), []string{"1 Costs", "2 Sum Sum Sum", "sheet Costs: Costs"})
	equal(t, "comments", comments(e), []string{"comment|Editor|2022-05-06|Costs!C7|0|false|Late"})
}

func TestRepeatCountsAreBounded(t *testing.T) {
	e := read(t, "a.ods", openDocument("spreadsheet", `<table t:name="S"><table-row t:number-rows-repeated="2000000000">
		<table-cell t:number-columns-repeated="2000000000"><t:p>x</t:p></table-cell></table-row></table>`))
	equal(t, "cells", strings.Count(string(e.Text), "x"), 100*16384)
}

func TestOpenDocumentPresentation(t *testing.T) {
	e := read(t, "a.odp", openDocument("presentation", `<p:footer-decl p:name="f">Draft</p:footer-decl>
		<d:page d:master-page-name="Main" p:use-footer-name="f"><d:frame><t:p>Point</t:p></d:frame><d:frame p:class="title"><t:p>Opening</t:p></d:frame>
			<p:notes><d:frame><t:p>Say this</t:p></d:frame></p:notes></d:page>
		<d:page d:master-page-name="Main"><d:frame><d:object x:href="./Object 1"/></d:frame></d:page>`).with(
		"Object 1/content.xml", `<o:body><c:title><t:p>Share</t:p></c:title><svg:desc>A1:B2</svg:desc><d:object x:href="."/></o:body>`))
	equal(t, "text", string(e.Text), "Opening\n\nPoint\n\nSay this\n\nDraft\n\nFoot\n\nShare")
	equal(t, "outline", outline(t, e), []string{"1 Opening", "slide 1: Opening", "slide 2: Share"})
}

func TestOpenDocumentWithPassword(t *testing.T) {
	file := parts{"META-INF/manifest.xml", `<m><m:file-entry><m:encryption-data/></m:file-entry></m>`, "encrypted-package", "\x01\x02"}
	wantRefusal(t, "a.odt", file.zip(), corpus.Encrypted, "password")
}
