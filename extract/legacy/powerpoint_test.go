package legacy_test

import (
	"testing"

	"garage/internal/corpus"
)

// presentation was saved twice. The second save rewrote one slide, dropped another and changed the order.
func presentation(editEnd ...int) streams {
	atom := func(kind int, parts ...[]byte) []byte { return drawingRecord(0, kind, parts...) }
	text := func(kind int, words string) []byte { return join(atom(0xF9F, u32(kind)), atom(0xFA0, wide(words))) }
	shape := func(parts ...[]byte) []byte { return container(0xF004, container(0xF00D, parts...)) }
	cell := func(left, top int, words string) []byte {
		return container(0xF004, atom(0xF00F, u32(left, top)), container(0xF00D, text(4, words)))
	}
	shapes := func(all ...[]byte) []byte { return container(0x40C, container(0xF002, container(0xF003, all...))) }
	entry := func(object, id int) []byte { return atom(0x3F3, u32(object, 0, 0, id)) }
	str := func(instance int, words string) []byte { return drawingRecord(instance<<4, 0xFBA, wide(words)) }
	var stream []byte
	add := func(data []byte) int {
		stream = join(stream, data)
		return len(stream) - len(data)
	}
	master, stale := add(container(0x3F8, shapes(shape(text(0, "Click to edit"))))), add(container(0x3EE, shapes(shape(text(4, "stale")))))
	kept := add(container(0x3EE, atom(0x3EF, u32(0, 0, 0, 0, 300)), shapes(shape(text(4, "box*"), atom(0xFD8, u32(3))),
		container(0xF004, drawingRecord(1<<4, 0xF00B, u16(0x4104), u32(1))))))
	notes := add(container(0x3F0, shapes(shape(text(2, "spoken")))))
	firstEdit := add(atom(0xFF5, u32(0, 0, 0, add(atom(0x1772, u32(5<<20|2, master, stale, kept, stale, notes))), 1, 0, 0)))
	rewritten := add(container(0x3EE,
		shapes(container(0xF003, container(0xF004, drawingRecord(1<<4, 0xF122, u16(0x39F), u32(1))), cell(9, 5, "d"), cell(9, 0, "b"), cell(0, 0, "a")),
			shape(text(0, "Мир"))),
		container(0x1388, container(0x138A, atom(0x138B,
			container(0x2EE0, str(0, "Reader"), str(1, "Why?"), atom(0x2EE1, u32(1), u16(2020, 3, 0, 4, 5, 6, 0))))))))
	document := add(container(0x3E8, container(0x40B, container(0xF000, pictureEntry(nil))),
		container(0xFD9, atom(0xFDA, u16(0, 0x20)), str(1, "hidden"), str(2, "footer")),
		container(0xFF0, entry(4, 257), text(0, "First"), atom(0xF9F, u32(1)), atom(0xFA8, []byte("caf\xE9\rtea")), entry(3, 256)),
		drawingRecord(2<<4|0xF, 0xFF0, entry(6, 300))))
	directory := add(atom(0x1772, u32(1<<20|1, document, 1<<20|3, rewritten)))
	lastEdit := add(atom(0xFF5, u32(0, 0, firstEdit, directory, 1, 0, 0), u32(editEnd...)))
	return streams{"PowerPoint Document": stream, "Current User": atom(0xFF6, u32(20, 0, lastEdit)), "Pictures": pictureRecord()}
}

func TestPowerPoint(t *testing.T) {
	lost := presentation()
	delete(lost, "Current User")
	for _, s := range []streams{presentation(), lost} {
		check(t, read(t, "a.ppt", s.file()), "First\n\ncafé\ntea\n\nbox\n\npictured\n\nfooter\n\nspoken\n\nМир\n\na\tb\n\td\n\nWhy?",
			"slide 1: First", "slide 2: Мир", "h1 First", "h1 Мир", "comment|Reader|2020-03-04 05:06|slide 2|Why?")
	}
	checkRefused(t, "a.ppt", presentation(7).file(), corpus.Encrypted, "password")
}
