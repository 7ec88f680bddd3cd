package office_test

import (
	"encoding/binary"
	"strings"
	"testing"

	"garage/internal/corpus"
)

// compoundFile holds one stream, padded to the 4 KiB at which a stream gets whole sectors.
func compoundFile(name, stream string) string {
	const sector, free, last, table = 512, 0xFFFFFFFF, 0xFFFFFFFE, 0xFFFFFFFD
	file := make([]byte, 3*sector+4096)
	put := func(at int, values ...uint32) {
		_, _ = binary.Encode(file[at:], binary.LittleEndian, values)
	}
	copy(file, "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1")
	copy(file[76:], strings.Repeat("\xFF", 2*sector-76))
	put(24, 0x3003E, 0x9FFFE, 6, 0, 0, 1, 1, 0, 4096, last, 0, last, 0, 0)
	put(sector, table, last, 3, 4, 5, 6, 7, 8, 9, last)
	entry := func(at int, name string, kind, child, start, size uint32) {
		for i, c := range []byte(name) {
			file[at+2*i] = c
		}
		put(at+64, uint32(2*len(name)+2)|kind<<16|1<<24, free, free, child)
		put(at+116, start, size)
	}
	entry(2*sector, "Root Entry", 5, 1, last, 0)
	entry(2*sector+128, name, 2, free, 2, 4096)
	copy(file[3*sector:], stream)
	return string(file)
}

func withObject(object string) parts {
	return word(`<w:p>`+run("See")+`<o:OLEObject r:id="o.bin"/></w:p>`, "oleObject", "o.bin").with("m/o.bin", object)
}

func TestPasswordIsEncrypted(t *testing.T) {
	wantRefusal(t, "a.xlsx", []byte(compoundFile("EncryptedPackage", "")), corpus.Encrypted, "password")
}

func TestFilesComeOutOfTheirObjects(t *testing.T) {
	const dragged = "size\x02\x00label\x00C:\\in\\notes.txt\x00\x00\x00\x03\x00\x04\x00\x00\x00tmp\x00\x05\x00\x00\x00hello and more"
	for object, want := range map[string]string{
		compoundFile("\x01Ole10Native", dragged): "notes.txt=hello",
		compoundFile("CONTENTS", "%PDF-1.4"):     "o.pdf=%PDF-1.4",
		compoundFile("Equation Native", "x"):     "",
		compoundFile("CONTENTS", "%PDF-")[:1000]: "",
	} {
		got := ""
		for _, a := range read(t, "a.docx", withObject(object)).Attachments {
			got += a.Name + "=" + strings.TrimRight(string(a.Data), "\x00")
		}
		equal(t, "attachments", got, want)
	}
}

func FuzzObject(f *testing.F) {
	f.Add(compoundFile("\x01Ole10Native", "size\x02\x00"))
	f.Fuzz(func(t *testing.T, object string) { checkNoCrash(t, withObject(object).pack(0)) })
}
