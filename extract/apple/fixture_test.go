package apple_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/snappy"
	"google.golang.org/protobuf/encoding/protowire"
)

type files = map[string]string

func zipOf(t testing.TB, members files) string {
	t.Helper()
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := w.Write([]byte(members[name])); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return buffer.String()
}

func nested(field protowire.Number, content ...string) string {
	return string(protowire.AppendString(protowire.AppendTag(nil, field, protowire.BytesType), strings.Join(content, "")))
}

func number(field protowire.Number, value int) string {
	return string(protowire.AppendVarint(protowire.AppendTag(nil, field, protowire.VarintType), uint64(value)))
}

func date(field protowire.Number, seconds float64) string {
	return nested(field, string(protowire.AppendTag(nil, 1, protowire.Fixed64Type)), double(seconds))
}

func ref(field protowire.Number, id int) string { return nested(field, number(1, id)) }

// from is an entry of a storage's table. Object 0 ends the run before it.
func from(index, id int) string {
	if id == 0 {
		return nested(1, number(1, index))
	}
	return nested(1, number(1, index), ref(2, id))
}

func object(id, kind int, fields ...string) string {
	content := strings.Join(fields, "")
	return string(protowire.AppendString(nil, number(1, id)+nested(2, number(1, kind), number(3, len(content))))) + content
}

func storage(id int, text string, tables ...string) string {
	return object(id, 2001, nested(3, text), strings.Join(tables, ""))
}

// framed uses small blocks, so that objects straddle them.
func framed(stream string) string {
	var file []byte
	for chunk := range slices.Chunk([]byte(stream), 100) {
		block := snappy.Encode(nil, chunk)
		file = append(binary.LittleEndian.AppendUint32(file, uint32(len(block))<<8), block...)
	}
	return string(file)
}

func words(values ...uint32) string {
	var encoded []byte
	for _, value := range values {
		encoded = binary.LittleEndian.AppendUint32(encoded, value)
	}
	return string(encoded)
}

func double(value float64) string {
	return string(binary.LittleEndian.AppendUint64(nil, math.Float64bits(value)))
}

func cell(kind byte, flags uint32, fields string) string {
	return string([]byte{5, kind}) + "\x00\x00" + words(0, flags) + fields
}

func oldCell(kind byte, flags uint32, fields string) string {
	return string([]byte{4, kind}) + "\x00\x00" + words(flags, 0) + fields
}

// row stores cells in a field and their offsets in the next. An empty cell is absent.
func row(index int, field protowire.Number, cells ...string) string {
	var offsets []byte
	buffer := ""
	for _, c := range cells {
		offset := uint16(len(buffer))
		if c == "" {
			offset = math.MaxUint16
		}
		offsets, buffer = binary.LittleEndian.AppendUint16(offsets, offset), buffer+c
	}
	return nested(5, number(1, index), nested(field, buffer), nested(field+1, string(offsets)))
}

var pagesObjects = object(1, 10000, ref(3, 30), ref(4, 2)) +
	storage(2, "Plan\n😀 Lorem kept old new\uFFFC\nEnd\x0e",
		nested(5, from(0, 3), from(5, 5)), nested(11, from(8, 6), from(14, 0)), nested(23, from(14, 7), from(18, 0)),
		nested(22, from(19, 11), from(23, 0)), nested(21, from(23, 11), from(26, 0)),
		nested(9, from(26, 13)), nested(16, from(31, 16)), nested(17, from(0, 20))) +
	object(3, 2022, nested(1, ref(3, 4))) + object(4, 2022, nested(1, nested(1, "Heading 2"))) +
	object(5, 2022, nested(1, nested(1, "Body"))) + object(6, 2031) + object(7, 2013, ref(1, 8)) +
	object(8, 3056, nested(1, "Why?"), date(2, 86400), ref(3, 10), ref(4, 9)) + object(9, 3056, nested(1, "Because."), ref(4, 8)) +
	object(10, 212, nested(1, "Ann")) + object(11, 2060, ref(2, 12)) + object(12, 2062, ref(2, 10)) +
	object(13, 2003, ref(1, 14)) + object(14, 2011, ref(4, 15)) + storage(15, "Inline box") +
	object(16, 2008, ref(2, 17)) + storage(17, "A footnote") +
	object(20, 10011, ref(24, 21), ref(25, 22)) + object(21, 10143, ref(1, 23)) + object(22, 10143, ref(1, 24), ref(2, 25)) +
	storage(23, "Header") + storage(24, "Header") + storage(25, "Footer") +
	object(30, 10010, nested(1, nested(4, ref(1, 31)))) + object(31, 3008, ref(2, 31), ref(2, 32)) +
	object(32, 2011, ref(2, 33), ref(4, 33)) + storage(33, "Floating box") + storage(40, "Text of the template")

var keynoteObjects = object(1, 1, ref(2, 2)) + object(2, 2, nested(3, ref(2, 4), ref(2, 3))) +
	object(3, 4, ref(2, 5)) + object(4, 4, ref(2, 6)) +
	object(5, 5, ref(7, 7)) + object(7, 2011, ref(4, 8)) + storage(8, "Thanks") +
	object(6, 5, ref(5, 9), ref(7, 9), ref(17, 13), ref(27, 11)) + object(9, 7, nested(1, ref(4, 10))) + storage(10, "Welcome") +
	object(11, 15, ref(1, 12)) + storage(12, "Speak up") +
	object(13, 5, ref(7, 14)) + object(14, 2011, ref(4, 15)) + storage(15, "Text of the master")

var numbersObjects = object(1, 1, ref(1, 2)) + object(2, 2, nested(1, "Costs"), ref(2, 3)) + object(3, 6000, ref(2, 4)) +
	object(4, 6001, nested(8, "Rent"), number(22, 1), nested(4,
		nested(3, nested(1, number(1, 1), ref(2, 6)), nested(1, number(1, 0), ref(2, 5))),
		ref(4, 7), ref(17, 9), ref(19, 12), ref(11, 14), ref(16, 15))) +
	object(5, 6002,
		row(0, 6, cell(3, 0x8, words(1)), "", cell(9, 0x10, words(1))),
		row(1, 6, cell(2, 0x1, words(12345, 0, 0, 1<<31|(6176-2)<<17)), cell(5, 0x80024, double(86400*31)+words(9, 1)),
			cell(6, 0x2, double(1)), cell(7, 0x2, double(5400)))) +
	object(6, 6002, row(0, 3, oldCell(3, 0x12, words(9, 1)), oldCell(2, 0x20, double(0.1+0.7)), oldCell(2, 0x24, words(3)+double(1)))) +
	object(7, 6005, ref(4, 8)) + object(8, 6011, nested(3, number(1, 1), nested(3, "Flat"))) +
	object(9, 6005, nested(3, number(1, 1), ref(9, 10))) + object(10, 6218, ref(1, 11)) + storage(11, "two\nlines") +
	object(12, 6005, nested(3, number(1, 1), ref(10, 13))) + object(13, 3056, nested(1, "Late")) +
	object(14, 6005, nested(3, number(1, 3), nested(6, number(39, 2)))) + object(15, 6005, nested(3, number(1, 2), ref(4, 16))) +
	object(16, 6206, nested(2), nested(2, nested(5, nested(1, "Paid"))))

const olderPages = `<sl:document><sf:metadata><sf:title><sf:string sfa:string="Report"/></sf:title></sf:metadata>
<sl:section-prototypes><sf:p>Text of the template</sf:p></sl:section-prototypes>
<sl:stylesheet><sf:paragraphstyle sf:name="Heading 1" sf:ident="h"/></sl:stylesheet>
<sf:headers><sf:header><sf:p>Header</sf:p></sf:header><sf:header><sf:p>Header</sf:p></sf:header></sf:headers>
<sf:annotations><sf:annotation sf:target="f"><sf:p>Why?</sf:p></sf:annotation></sf:annotations>
<sf:text-storage><sf:footnotes><sf:text-body><sf:p>A footnote</sf:p></sf:text-body></sf:footnotes>
<sf:attachment sfa:ID="t"><sf:tabular-model><sf:datasource>
<sf:t sf:ct="0"><sf:ct sfa:s="Day"/></sf:t><sf:d sf:ct="2" sf:cell-date="90000"/>
<sf:f sf:ct="255"><sf:r><sf:rn sf:v="0.59999999999999998"/></sf:r></sf:f>
</sf:datasource></sf:tabular-model></sf:attachment>
<sf:text-body><sf:p sf:style="h">Plan</sf:p>
<sf:p><sf:ghost-text>Lorem</sf:ghost-text><sf:span>one</sf:span> <sf:annotation-field sfa:ID="f">two</sf:annotation-field><sf:attachment-ref sfa:IDREF="t"/></sf:p>
<sf:p>End</sf:p></sf:text-body></sf:text-storage></sl:document>`
