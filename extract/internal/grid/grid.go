// Package grid holds what readers of spreadsheets share.
package grid

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// SampleRows is how many rows HeaderRow needs to see.
const SampleRows = 50

// Filled counts the cells of a row that have text. The first counts even when it is empty, as it is above a column of row names.
func Filled[Cell string | []byte](row []Cell) int {
	count := 1
	for _, cell := range row[1:] {
		if len(cell) > 0 {
			count++
		}
	}
	return count
}

// HasWords reports whether a row could be a header, which one of only numbers cannot.
func HasWords[Cell string | []byte](row []Cell) bool {
	return slices.ContainsFunc(row, func(cell Cell) bool { return strings.ContainsFunc(string(cell), unicode.IsLetter) })
}

// HeaderRow takes the number of Filled cells in each row, and returns the first row that is about as full as most are.
func HeaderRow(widths []int) int {
	usual, _ := Commonest(widths)
	return slices.IndexFunc(widths, func(width int) bool { return 4*width >= 3*usual })
}

// Commonest returns the most frequent width, the greater one in a tie, and how often it occurs.
func Commonest(widths []int) (width, count int) {
	counts := map[int]int{}
	for _, w := range widths {
		if counts[w]++; counts[w] > count || counts[w] == count && w > width {
			width, count = w, counts[w]
		}
	}
	return width, count
}

// CellName is a name such as "Sheet1!B7". Rows and columns count from zero.
func CellName(sheet string, row, column int) string {
	letters := ""
	for ; column >= 0; column = column/26 - 1 {
		letters = string(rune('A'+column%26)) + letters
	}
	return sheet + "!" + letters + strconv.Itoa(row+1)
}

// MarginText returns the words of an Excel page header or footer, without its codes.
func MarginText(coded string) string {
	const colourDigits = 6
	var words strings.Builder
	for {
		text, code, _ := strings.Cut(coded, "&")
		if words.WriteString(text); code == "" {
			return strings.TrimSpace(words.String())
		}
		switch coded = code[1:]; {
		case code[0] == '&':
			words.WriteByte('&')
		case code[0] == '"':
			_, coded, _ = strings.Cut(coded, `"`)
		case code[0] == 'K':
			coded = coded[min(colourDigits, len(coded)):]
		case code[0] >= '0' && code[0] <= '9':
			coded = strings.TrimLeft(coded, "0123456789")
		case strings.IndexByte("BIUESXYOH", code[0]) >= 0: // styles
		case code[0] >= 'A' && code[0] <= 'Z': // sections and fields
			words.WriteByte(' ')
		default:
			words.WriteByte('&')
			coded = code
		}
	}
}
