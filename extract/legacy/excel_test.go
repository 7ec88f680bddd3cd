package legacy_test

import (
	"bytes"
	"crypto/md5"
	"crypto/rc4"
	"encoding/binary"
	"math"
	"testing"

	"garage/internal/corpus"
)

func record(kind int, parts ...[]byte) []byte {
	return join(u16(kind, len(join(parts...))), join(parts...))
}

func narrow(text string) []byte { return join(u16(len(text)), []byte{0}, []byte(text)) }

func substream(version, kind int, records ...[]byte) []byte {
	return join(record(0x809, u16(version, kind)), join(records...), record(0x0A))
}

// workbook has one sheet, and the given records first.
func workbook(first ...[]byte) []byte {
	double := func(v float64) []byte { return binary.LittleEndian.AppendUint64(nil, math.Float64bits(v)) }
	box := func(kind, id int, text string) []byte {
		return join(record(0x5D, u16(0x15, 18, kind, id)), record(0x1B6, make([]byte, 10), u16(len(text))), record(0x3C, []byte("\x00"+text)))
	}
	return join(substream(0x600, 5, join(first...),
		record(0x41E, u16(164), narrow("dd.mm.yyyy")), record(0xE0, u16(0, 0)), record(0xE0, u16(0, 164)), record(0xE0, u16(0, 10)),
		record(0x85, u32(0), u16(0), []byte("\x05\x00Sales")), record(0xEB, container(0xF001, pictureEntry(pictureRecord()))),
		// The first string changes width in a continuation, and its formatting runs cross into the next.
		record(0xFC, u32(2, 2), u16(6), []byte{8}, u16(1), []byte("Caf\xE9")), record(0x3C, []byte{1}, wide(" Ж"), u16(0)),
		record(0x3C, u16(0), narrow("Day")),
	), substream(0x600, 0x10,
		record(0x14, narrow(`&L&"Arial,Bold"&12R&&D&R&P`)),
		record(0x203, u16(2, 0, 0), double(1.5)), record(0x27E, u16(2, 2, 1), u32(43894<<2|2)),
		record(0x204, u16(0, 0, 0), narrow("Report")),
		record(0xFD, u16(1, 0, 0), u32(0)), record(0x204, u16(1, 1, 0), narrow("Share")), record(0xFD, u16(1, 2, 0), u32(1)),
		record(0xBD, u16(3, 0, 0), u32(-7<<2|2), u16(2), u32(25<<2|3), u16(0), u32(0x40040000), u16(2)),
		record(0x06, u16(4, 0, 0, 0, 0, 0, 0xFFFF)), record(0x207, narrow("result")), record(0x06, u16(4, 1, 0), double(3)),
		record(0x06, u16(4, 2, 0, 2, 7, 0, 0xFFFF)), record(0x205, u16(5, 1, 0, 1)),
		substream(0x600, 0x20, record(0x100D, u16(0), []byte("\x05\x00Trend")), record(0x203, u16(0, 0, 0), double(9))),
		box(6, 1, "boxed"), box(0x19, 2, "Check"), record(0x1C, u16(6, 27, 0, 2), narrow("Reader")),
	))
}

func checkWorkbook(t *testing.T, e *corpus.Extraction) {
	t.Helper()
	check(t, e, "Sales\nReport\nCafé Ж\tShare\tDay\n1.5\t\t04.03.2020\n-7\t25.00%\t2.5\nresult\t3\t#DIV/0!\n\tTRUE\n\n"+
		"R&D\n\nTrend\n\nboxed\n\nCheck\n\npictured",
		"sheet Sales: Sales", "h1 Sales", "h2 Café Ж Share Day", "comment|Reader|0001-01-01 00:00|Sales!AB7|Check")
	if e.Layout != corpus.Table {
		t.Error("the layout is not that of a table")
	}
}

func TestExcel(t *testing.T) {
	checkWorkbook(t, read(t, "a.xls", streams{"Workbook": workbook()}.file()))
}

func TestExcel95(t *testing.T) {
	book := join(
		substream(0x500, 5, record(0x42, u16(1251)), record(0x22, u16(1)), record(0x41E, u16(164), []byte("\x04yyyy")),
			record(0xE0, u16(0, 164)), record(0x85, u32(0), u16(0), []byte("\x03\xCC\xE8\xF0"))),
		substream(0x500, 0x10, record(0x204, u16(0, 0, 0, 2), []byte("\xE4\xE0")), record(0x27E, u16(0, 1, 0), u32(10<<2|2)),
			record(0x1C, u16(0, 1, 4), []byte("no")), record(0x1C, u16(0xFFFF, 0, 2), []byte("te"))))
	check(t, read(t, "a.xls", streams{"Book": book}.file()), "Мир\nда\t1904\n\nnote",
		"sheet Мир: Мир", "h1 Мир", "comment||0001-01-01 00:00|Мир!B1|note")
}

func encryptedWorkbook(password string) []byte {
	salt, verifier := bytes.Repeat([]byte{1}, 16), bytes.Repeat([]byte{2}, 16)
	sum := func(data []byte) []byte { s := md5.Sum(data); return s[:] }
	secret := sum(bytes.Repeat(join(sum(wide(password))[:5], salt), 16))[:5]
	encrypt := func(block int, data []byte) []byte {
		cipher, _ := rc4.NewCipher(sum(join(secret, u32(block))))
		data = bytes.Clone(data)
		cipher.XORKeyStream(data, data)
		return data
	}
	plain := workbook(record(0x2F, u16(1, 1, 1), salt, encrypt(0, join(verifier, sum(verifier)))), record(0x5C, make([]byte, 1000)))
	var stream []byte
	for at := 0; at < len(plain); at += 1024 {
		stream = join(stream, encrypt(at/1024, plain[at:min(at+1024, len(plain))]))
	}
	for at := 0; at < len(plain); {
		kind, size := binary.LittleEndian.Uint16(plain[at:]), int(binary.LittleEndian.Uint16(plain[at+2:]))
		copy(stream[at:], plain[at:at+4+map[uint16]int{0x809: size, 0x2F: size, 0x85: 4}[kind]])
		at += 4 + size
	}
	return streams{"Workbook": stream}.file()
}

func TestExcelPasswords(t *testing.T) {
	checkWorkbook(t, read(t, "a.xls", encryptedWorkbook("VelvetSweatshop")))
	checkRefused(t, "a.xls", encryptedWorkbook("another"), corpus.Encrypted, "password")
}
