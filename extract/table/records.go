package table

import (
	"bytes"
	"iter"
)

// records yields the cells of each row, without those that are empty at its end; the next row reuses the slice.
// It stands in for encoding/csv, which after a stray quote either stops or takes the rest of the file for one cell.
func records(text []byte, delimiter byte) iter.Seq[[][]byte] {
	return func(yield func([][]byte) bool) {
		var cells [][]byte
		filled := 0
		for at := 0; at < len(text); at++ {
			cell, length := nextCell(text[at:], delimiter)
			if cells = append(cells, bytes.TrimSpace(cell)); len(cells[len(cells)-1]) > 0 {
				filled = len(cells)
			}
			at += length
			if at+1 < len(text) && text[at] == delimiter && len(cells) < maxColumns {
				continue
			}
			if filled > 0 && !yield(cells[:filled]) {
				return
			}
			cells, filled = cells[:0], 0
		}
	}
}

// maxColumns is where a row wraps, which bounds the memory that a file of delimiters takes.
const maxColumns = 1 << 16

// nextCell returns the first cell of text, and the offset of the delimiter or line end after it.
func nextCell(text []byte, delimiter byte) (cell []byte, end int) {
	if start := skipSpaces(text, 0); start < len(text) && text[start] == '"' {
		if cell, length, ok := quotedCell(text[start+1:], delimiter); ok {
			return cell, start + 1 + length
		}
	}
	for end < len(text) && text[end] != delimiter && text[end] != '\n' {
		end++
	}
	return text[:end], end
}

// quotedCell reads what follows an opening quote. That quote is stray unless its partner ends a cell.
func quotedCell(text []byte, delimiter byte) (cell []byte, end int, ok bool) {
	for at := 0; ; at += 2 {
		i := bytes.IndexByte(text[at:], '"')
		if i < 0 {
			return nil, 0, false
		}
		if at += i; at+1 < len(text) && text[at+1] == '"' {
			continue
		}
		if end = skipSpaces(text, at+1); end < len(text) && text[end] != delimiter && text[end] != '\n' {
			return nil, 0, false
		}
		if cell = text[:at]; at > i {
			cell = bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`))
		}
		return cell, end, true
	}
}

func skipSpaces(text []byte, at int) int {
	for at < len(text) && text[at] == ' ' {
		at++
	}
	return at
}
