package ole

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// Bytes is little-endian data that reads as zero or empty beyond its ends, so that no offset in a file can panic.
type Bytes []byte

// From returns all that follows an offset.
func (b Bytes) From(at int) Bytes {
	if at < 0 || at > len(b) {
		return nil
	}
	return b[at:]
}

// Slice returns at most n bytes at an offset.
func (b Bytes) Slice(at, n int) Bytes {
	b = b.From(at)
	return b[:min(max(n, 0), len(b))]
}

// U8 reads a byte.
func (b Bytes) U8(at int) int {
	if b = b.From(at); len(b) < 1 {
		return 0
	}
	return int(b[0])
}

// U16 reads 16 bits.
func (b Bytes) U16(at int) int {
	if b = b.From(at); len(b) < 2 {
		return 0
	}
	return int(binary.LittleEndian.Uint16(b))
}

// U32 reads 32 bits.
func (b Bytes) U32(at int) int {
	if b = b.From(at); len(b) < 4 {
		return 0
	}
	return int(binary.LittleEndian.Uint32(b))
}

// I32 reads 32 bits with a sign.
func (b Bytes) I32(at int) int { return int(int32(b.U32(at))) }

// Units appends characters of one or two bytes each as UTF-16. Those of one byte have lost a zero high byte.
func (b Bytes) Units(dst []uint16, width int) []uint16 {
	for at := 0; at+width <= len(b); at += width {
		unit := uint16(b[at])
		if width == 2 {
			unit |= uint16(b[at+1]) << 8
		}
		dst = append(dst, unit)
	}
	return dst
}

// Wide decodes UTF-16.
func (b Bytes) Wide() []byte { return UTF8(b.Units(make([]uint16, 0, len(b)/2), 2)) }

// UTF8 decodes UTF-16 without its NULs.
func UTF8(units []uint16) []byte {
	text := make([]byte, 0, len(units))
	for _, r := range utf16.Decode(units) {
		if r != 0 {
			text = utf8.AppendRune(text, r)
		}
	}
	return text
}
