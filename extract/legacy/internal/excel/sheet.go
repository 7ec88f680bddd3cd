package excel

import (
	"math"
	"strings"

	"garage/extract/internal/grid"
	"garage/extract/internal/ole"
)

type sheet struct {
	*book
	name  string
	cells []cell
	notes []cellNote
	// asides are the texts of headers, footers, boxes and charts.
	asides []string
	// objectTexts has the words of notes by the id of their object.
	objectTexts map[int]string
	// lastObject and lastFormula await the record that has their text.
	lastObject, lastFormula ole.Bytes
}

type cell struct {
	row, column uint16
	text        string
}

type cellNote struct {
	cell
	author string
}

// read reads the sheet at an offset, with the charts in it, and returns the offset after it.
func (s *sheet) read(next int) int {
	const chart = 0x20
	isChart := s.stream.U16(next+headerBytes+2) == chart
	for depth := 0; next < len(s.stream); {
		var r record
		switch r, next = recordAt(s.stream, next); {
		case r.kind == startOfStream:
			depth++
		case r.kind == endOfStream:
			if depth--; depth == 0 {
				return next
			}
		case s.readAside(&r):
		case depth == 1 && !isChart: // A chart's cells are copies.
			s.readCells(&r)
		}
	}
	s.file.Damage()
	return next
}

// valueAt is where a cell's value follows its row, column and style.
const valueAt = 6

func (s *sheet) readCells(r *record) {
	data := r.Bytes
	style := data.U16(4)
	switch r.kind {
	case sharedLabel:
		if i := data.U32(valueAt); i < len(s.strings) {
			s.add(data, 0, s.strings[i])
		} else {
			s.file.Damage()
		}
	case label, richLabel:
		r.skip(valueAt)
		s.add(data, 0, s.text(r, 2))
	case number:
		s.add(data, 0, s.show(float(data.From(valueAt)), style))
	case packedNumber, packedNumbers:
		for i := 0; valueAt+6*i+4 <= len(data); i++ {
			s.add(data, i, s.show(unpack(data.I32(valueAt+6*i)), data.U16(4+6*i)))
		}
	case boolOrError:
		s.add(data, 0, constant(data.U8(valueAt), data.U8(valueAt+1) == 1))
	case formula, oldFormula:
		const isText, isBool, isError = 0, 1, 2
		switch result := data.From(valueAt); {
		case result.U16(6) != 0xFFFF:
			s.add(data, 0, s.show(float(result), style))
		case result.U8(0) == isText:
			s.lastFormula = data
		case result.U8(0) == isBool, result.U8(0) == isError:
			s.add(data, 0, constant(result.U8(2), result.U8(0) == isError))
		}
	case formulaText:
		if s.lastFormula != nil {
			s.add(s.lastFormula, 0, s.text(r, 2))
			s.lastFormula = nil
		}
	}
}

// add adds the cell that lies some columns to the right of where a record starts.
func (s *sheet) add(record ole.Bytes, columns int, text string) {
	const maxColumns = 1 << 14
	if column := record.U16(2) + columns; column < maxColumns && strings.TrimSpace(text) != "" {
		s.cells = append(s.cells, cell{uint16(record.U16(0)), uint16(column), text})
	}
}

func float(data ole.Bytes) float64 {
	return math.Float64frombits(uint64(data.U32(4))<<32 | uint64(data.U32(0)))
}

// unpack reads 30 bits that are an integer or the top of a float, and may be a hundred times the value.
func unpack(packed int) float64 {
	const isHundredfold, isInteger = 1, 2
	value := math.Float64frombits(uint64(packed&^3) << 32)
	if packed&isInteger != 0 {
		value = float64(packed >> 2)
	}
	if packed&isHundredfold != 0 {
		value /= 100
	}
	return value
}

var errorNames = [256]string{0x00: "#NULL!", 0x07: "#DIV/0!", 0x0F: "#VALUE!", 0x17: "#REF!", 0x1D: "#NAME?", 0x24: "#NUM!", 0x2A: "#N/A"}

func constant(value int, isError bool) string {
	switch {
	case isError:
		return errorNames[value]
	case value == 0:
		return "FALSE"
	}
	return "TRUE"
}

// readAside reads text from outside the cells, and reports whether the record is of that kind.
func (s *sheet) readAside(r *record) bool {
	const kindAt, idAt, noteObject, lengthAt = 4, 6, 0x19, 10
	switch r.kind {
	case pageHeader, pageFooter:
		s.asides = append(s.asides, grid.MarginText(s.text(r, s.shortIfOld())))
	case chartText:
		r.skip(2)
		s.asides = append(s.asides, s.text(r, 1))
	case object:
		if s.lastObject = r.Bytes; s.isOld {
			s.readOldTextBox(r.Bytes)
		}
	case objectText:
		length := r.U16(lengthAt)
		r.advance()
		if text := s.characters(r, length, r.integer(1)); s.lastObject.U16(kindAt) == noteObject {
			s.objectTexts[s.lastObject.U16(idAt)] = text
		} else {
			s.asides = append(s.asides, text)
		}
	case note:
		s.readNote(r)
	default:
		return false
	}
	return true
}

func (s *sheet) readOldTextBox(data ole.Bytes) {
	const kindAt, textBox, macroLengthAt, nameLengthAt, lengthAt, nameAt = 4, 6, 26, 30, 44, 70
	if data.U16(kindAt) != textBox {
		return
	}
	at := nameAt
	if length := data.U16(nameLengthAt); length > 0 {
		at += 1 + length
	}
	at += at&1 + data.U16(macroLengthAt)
	s.asides = append(s.asides, string(s.page.Decode(s.file.Input, data.Slice(at+at&1, data.U16(lengthAt)))))
}

func (s *sheet) readNote(r *record) {
	const goesOn = 0xFFFF
	n := cellNote{cell: cell{row: uint16(r.integer(2)), column: uint16(r.integer(2))}}
	if s.isOld {
		n.text = s.text(r, 2)
		if last := len(s.notes) - 1; n.row == goesOn && last >= 0 && len(s.notes[last].text) < 1<<16 {
			s.notes[last].text += n.text
			return
		}
	} else {
		r.skip(2)
		n.text = s.objectTexts[r.integer(2)]
		n.author = s.text(r, 2)
	}
	s.notes = append(s.notes, n)
}
