package office_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"garage/extract/extracttest"
	"garage/internal/corpus"
)

func excel(rows string) parts {
	return openXML(`<workbook><workbookPr date1904="1"/><sheets><sheet name="Costs" sheetId="9" r:id="z.xml"/>
		<sheet name="Secret" state="hidden" r:id="a.xml"/></sheets><extLst><x15:workbookPr/></extLst></workbook>`,
		"worksheet", "a.xml", "worksheet", "z.xml", "sharedStrings", "t.xml", "styles", "s.xml", "person", "p.xml").with(
		"m/t.xml", `<sst><si><t>Budget</t></si><si><r><t>It</t></r><r><t>em</t></r><rPh><t>guide</t></rPh></si><si><t>Due_x000D_on_x005F_x0041_</t></si></sst>`,
		"m/s.xml", `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="#,##0.00\ &quot;€&quot;"/></numFmts><cellStyleXfs><xf numFmtId="9"/></cellStyleXfs>
			<cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="15"/></cellXfs><dxfs><numFmt numFmtId="164" formatCode="0"/></dxfs></styleSheet>`,
		"m/p.xml", `<personList><person displayName="Auditor" id="{P}"/></personList>`,
		"m/z.xml", `<x:worksheet><x:sheetData>`+rows+`</x:sheetData><x:headerFooter><x:oddFooter>&amp;L&amp;"Arial,Bold"&amp;12R&amp;&amp;D</x:oddFooter></x:headerFooter></x:worksheet>`,
		"m/a.xml", `<worksheet><sheetData><row><c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c></row></sheetData></worksheet>`)
}

func commentedExcel() parts {
	return excel(`<row><c t="s"><v>0</v></c></row><row/>
		<row><c t="s"><v>1</v></c><c t="s"><v>2</v></c><c t="inlineStr"><is><t>Sum</t></is></c></row>
		<row><c r="A4" t="str"><f>CODE()</f><v>Rent</v></c><c r="B4" s="2"><v>43904</v></c><c r="C4" s="1"><v>1234.5</v></c></row>
		<row><c r="B5" s="2" t="d"><v>2024-03-16T00:00:00</v></c><c r="D5"><v>0.30000000000000004</v></c><c r="XFD5" s="1"/></row>`).with(
		"m/_rels/z.xml.rels", links("comments", "c.xml", "threadedComment", "tc.xml"),
		"m/tc.xml", `<t><threadedComment ref="C4" dT="2024-01-02T23:59:00.5" personId="{P}" id="1" done="1"><text>Why?</text></threadedComment>
			<threadedComment ref="C4" dT="2024-01-03T00:01:00" personId="{P}" id="2" parentId="1"><text>Lease</text></threadedComment></t>`,
		"m/c.xml", `<comments><authors><author>tc=1</author><author>Clerk</author></authors><commentList>
			<comment ref="C4" authorId="0"><text><t>[Threaded comment] Why?</t></text></comment>
			<comment ref="A4" authorId="1"><text><r><t>Clerk:</t></r><r><t> Office</t></r></text></comment></commentList></comments>`)
}

func TestExcelShowsCellsAndComments(t *testing.T) {
	e := read(t, "a.xlsx", commentedExcel())
	equal(t, "text", string(e.Text), "Costs\nBudget\nItem\tDue on_x0041_\tSum\nRent\t15-Mar-24\t1,234.50 €\n\t16-Mar-24\t\t0.3\n\n"+
		"R&D\n\nWhy?\n\nLease\n\nOffice\n\nSecret\nTRUE\t#N/A")
	equal(t, "layout", e.Layout, corpus.Table)
	equal(t, "outline", outline(t, e), []string{"1 Costs", "2 Item Due on_x0041_ Sum", "1 Secret", "sheet Costs: Costs", "sheet Secret: Secret"})
	equal(t, "comments", comments(e), []string{
		"comment|Auditor|2024-01-02|Costs!C4|0|true|Why?",
		"comment|Auditor|2024-01-03|Costs!C4|1|true|Lease",
		"comment|Clerk|0001-01-01|Costs!A4|0|false|Office",
	})
}

func TestEmptyWorkbookHasNoText(t *testing.T) {
	file := openXML(`<workbook><sheet name="Sheet1" r:id="a.xml"/></workbook>`, "worksheet", "a.xml").with("m/a.xml", "<worksheet/>")
	wantRefusal(t, "a.xlsx", file.zip(), corpus.NoText, "no text")
}

func TestSheetCostsMemoryForItsTextAlone(t *testing.T) {
	const rows = 20_000
	var sheet strings.Builder
	for i := range rows {
		fmt.Fprintf(&sheet, `<row r="%d">%s</row>`, i, strings.Repeat(`<c t="s"><v>1</v></c><c s="1"/><c s="1"/><c s="1"/><c s="1"/><c s="1"/><c s="1"/><c s="1"/>`+strings.Repeat(" ", 500), 2))
	}
	file := excel(sheet.String()).zip()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	e, err := extracttest.Extract(t, "a.xlsx", file, nil)
	runtime.ReadMemStats(&after)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "cells", strings.Count(string(e.Text), "Item"), 2*rows)
	if spent := int(after.TotalAlloc - before.TotalAlloc); spent > sheet.Len()/2 {
		t.Errorf("%d bytes were allocated for %d of XML", spent, sheet.Len())
	}
}
