package legacy_test

import (
	"testing"

	"garage/internal/corpus"
)

// wordRun is text of one format. If it ends a paragraph, it also has that paragraph's style and properties.
type wordRun struct {
	text                 string
	character, paragraph []byte
}

// formatPage maps each run to its properties, which encode gives with their length.
func formatPage(runs []wordRun, offset, entryBytes int, encode func(wordRun) []byte) []byte {
	page, offsets, entries, free := make([]byte, 512), u32(offset), []byte{}, 510
	for _, run := range runs {
		offset += len(wide(run.text))
		free = (free - len(encode(run))) &^ 1
		copy(page[free:], encode(run))
		offsets, entries = join(offsets, u32(offset)), join(entries, padded([]byte{byte(free / 2)}, entryBytes))
	}
	copy(page, join(offsets, entries))
	page[511] = byte(len(runs))
	return page
}

// wordStreams builds a fast-saved file: its first piece, "Café ", is narrow and is stored after text that is no longer used.
func wordStreams() streams {
	const textAt, packedTime = 2560, 120<<20 | 3<<16 | 4<<11 | 5<<6 | 6
	inTable := join(u16(0, 0x2416), []byte{1})
	change := func(op int) []byte { return join(u16(op), []byte{1}, u16(0x4804, 1, 0x6805), u32(packedTime)) }
	runs := []wordRun{
		{text: "Мир\r", paragraph: u16(2)},
		{text: "Pay "}, {text: "ten", character: change(0x0800)}, {text: "five", character: change(0x0801)},
		{text: " euros\x05\x08\r\x13IF \x13A\x14b\x15 c\x14shown\x15 \x13EQ \\o(\\s\\up 9(guide),words)\x15"},
		{text: "\x01", character: join(u16(0x6A03), u32(0))}, {text: "\r"},
		{text: "a\rb\x07\x07c\x07", paragraph: inTable}, {text: "\x07", paragraph: join(inTable, u16(0x2417), []byte{1})},
		{text: "\x02 foot\r" + "top\rtop\r" + "\x05Net?\r" + "end\r" + "box\r\r"},
	}
	var text []byte
	for _, run := range runs {
		text = join(text, wide(run.text))
	}
	total, header, table := 5+len(text)/2, make([]byte, 1536), []byte{}
	copy(header, u16(0xA5EC, 0xC1, 0, 0, 0, 0x0204))
	copy(header[0x4C:], u32(total-30, 7, 8, 0, 6, 4, 5))
	copy(header[0x98:], u16(136))
	pages := func(number int) []byte { return u32(textAt, textAt+len(text), number) }
	for index, part := range map[int][]byte{
		1:   join(u16(4, 3, 10), u16(0), u16(0), u16(4, 2, 0xFFF1)),
		4:   join(u32(26, 27), make([]byte, 26), u32(77)),
		5:   u32(0, 6, 7),
		11:  u32(0, 4, 8),
		12:  pages(3),
		13:  pages(4),
		33:  join([]byte{2}, u32(28, 0, 5, total), u16(0), u32(1<<30|2*(textAt+len(text)+5)), u16(0, 0), u32(textAt), u16(0)),
		36:  join(u16(6), wide("Reader")),
		37:  join(u16(0xFFFF, 1, 10, 0, 0x100), u32(77, -1)),
		40:  join(u32(27, 28), padded(u32(1025), 26)),
		42:  u32(21, total, 0),
		43:  u32(26, total),
		51:  join(u16(0xFFFF, 2, 0, 1), wide("?"), u16(6), wide("Editor")),
		56:  join(u32(0, 4, 5), make([]byte, 14), u32(1025, 0), make([]byte, 22)),
		112: padded(u32(packedTime), 18),
	} {
		copy(header[0x9A+8*index:], u32(len(table), len(part)))
		table = join(table, part)
	}
	characters := formatPage(runs, textAt, 1, func(r wordRun) []byte { return join([]byte{byte(len(r.character))}, r.character) })
	paragraphs := formatPage(runs, textAt, 13, func(r wordRun) []byte {
		return padded(join([]byte{byte(len(r.paragraph)/2 + 1)}, r.paragraph), len(r.paragraph)+2)
	})
	drawing := pictureEntry(pictureRecord())
	return streams{
		"WordDocument": join(header, characters, paragraphs, text, []byte("staleCaf\xE9 ")), "1Table": table,
		"Data": join(u32(68+len(drawing)), padded(u16(68), 64), drawing),
	}
}

func TestWord(t *testing.T) {
	check(t, read(t, "a.doc", wordStreams().file()),
		"Café Мир\n\nPay five euros\n\nbox\n\nshown words\n\npictured\n\na b\t\tc\n\ntop\n\nfoot\n\nend\n\nNet?\n\nten\n\nfive",
		"h2 Café Мир", "comment|Reader|2020-03-04 05:06|euros|Net?",
		"deletion|Editor|2020-03-04 05:06|Pay five euros|ten", "insertion|Editor|2020-03-04 05:06|Pay five euros|five")
}

func oldWord(flags, characters int, text []byte) []byte {
	header := padded(join(padded(u16(0xA5DC, 104, 0, 0, 0, flags), 0x18), u32(1024)), 1024)
	copy(header[0x34:], u32(characters))
	return join(header, text)
}

func TestWord95(t *testing.T) {
	narrow := streams{"WordDocument": oldWord(0, 4, []byte("\xCC\xE8\xF0\rstale")), "\x05SummaryInformation": summary()}
	check(t, read(t, "a.doc", narrow.file()), "Мир")
	check(t, read(t, "a.doc", streams{"WordDocument": oldWord(0x1000, 3, wide("東京\r"))}.file()), "東京")
	checkRefused(t, "a.doc", streams{"WordDocument": oldWord(0x0100, 1, []byte("x"))}.file(), corpus.Encrypted, "password")
}
