package apple

import (
	"encoding/binary"
	"math"
)

type cellType uint8

const (
	numberCell   cellType = 2
	textCell     cellType = 3
	dateCell     cellType = 5
	truthCell    cellType = 6
	durationCell cellType = 7
	richTextCell cellType = 9
	currencyCell cellType = 10
)

// cell is a stored cell, or the last result of its formula. The whole numbers are keys into the table's lists.
type cell struct {
	cellType
	number, date                       float64
	text, richText, comment, oldFormat uint32
}

// cellFields hands out the optional fields of a cell, which follow one another if their flags are set.
type cellFields struct {
	flags uint32
	rest  []byte
}

func (f *cellFields) next(flag uint32, size int) (field [16]byte) {
	if f.flags&flag != 0 {
		f.rest = f.rest[copy(field[:size], f.rest):]
	}
	return field
}

func (f *cellFields) key(flag uint32) uint32 {
	field := f.next(flag, 4)
	return binary.LittleEndian.Uint32(field[:])
}

func (f *cellFields) double(flag uint32) float64 {
	field := f.next(flag, 8)
	return math.Float64frombits(binary.LittleEndian.Uint64(field[:]))
}

// parseCell reads the storage of 2019 on, which is version 5, or an earlier one.
func parseCell(stored []byte) (c cell) {
	if len(stored) < 12 {
		return c
	}
	c.cellType = cellType(stored[1])
	if stored[0] >= 5 {
		f := cellFields{binary.LittleEndian.Uint32(stored[8:]), stored[12:]}
		c.number = decimal128(f.next(0x1, 16)) + f.double(0x2)
		c.date, c.text, c.richText = f.double(0x4), f.key(0x8), f.key(0x10)
		for styleOrFormat := uint32(0x20); styleOrFormat < 0x80000; styleOrFormat <<= 1 {
			f.key(styleOrFormat)
		}
		c.comment = f.key(0x80000)
		return c
	}
	if stored[0] < 4 {
		c.cellType = cellType(stored[2])
	}
	f := cellFields{binary.LittleEndian.Uint32(stored[4:]), stored[12:]}
	for _, style := range [...]uint32{0x2, 0x80, 0x400, 0x800} {
		f.key(style)
	}
	c.oldFormat = f.key(0x4)
	for _, formulaOrError := range [...]uint32{0x8, 0x100} {
		f.key(formulaOrError)
	}
	c.richText, c.comment = f.key(0x200), f.key(0x1000)
	f.key(0x2000)
	c.text, c.number, c.date = f.key(0x10), f.double(0x20), f.double(0x40)
	return c
}

// decimal128 reads an IEEE 754 decimal with a binary significand.
func decimal128(stored [16]byte) float64 {
	const bias, significandBits = 6176, 49
	low, high := binary.LittleEndian.Uint64(stored[:]), binary.LittleEndian.Uint64(stored[8:])
	significand := math.Ldexp(float64(high&(1<<significandBits-1)), 64) + float64(low)
	if significand == 0 {
		return 0
	}
	if high>>63 != 0 {
		significand = -significand
	}
	return significand * math.Pow10(int(high>>significandBits&0x3FFF)-bias)
}

func (c cell) shown(t table) string {
	switch c.cellType {
	case numberCell, currencyCell:
		if choices, i := t.menus[c.oldFormat], int(c.number); i >= 0 && i < len(choices) && choices[i] != "" {
			return choices[i]
		}
		return showNumber(c.number)
	case textCell:
		return t.strings[c.text]
	case richTextCell:
		return t.richTexts[c.richText]
	case dateCell:
		return showDate(c.date)
	case truthCell:
		return showTruth(c.number > 0)
	case durationCell:
		return showDuration(c.number)
	}
	return ""
}
