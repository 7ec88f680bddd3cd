package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"garage/extract/internal/compose"
	"garage/extract/pdf/internal/pdfium"
)

// line is a line of a page in logical order. It is not empty, and has no space at either end.
type line struct {
	chars  []rune
	origin pdfium.Point
	// gap is what comes before it.
	gap compose.Gap
	// level is that of the heading that it belongs to, or zero.
	level int
}

func (l line) first() rune { return l.chars[0] }
func (l line) last() rune  { return l.chars[len(l.chars)-1] }

// splitLines costs one call into PDFium for each line. The lines share the characters' memory.
func splitLines(page *pdfium.Page, chars []rune) []line {
	var lines []line
	start, ofPage := 0, mainDirection(chars)
	for i := 0; i <= len(chars); i++ {
		end := i
		switch {
		case i == len(chars) || chars[i] == '\n':
		case chars[i] == pdfium.BreakingHyphen:
			chars[i] = '-'
			end++
		default:
			continue
		}
		for start < end && chars[start] <= ' ' {
			start++
		}
		for start < end && chars[end-1] <= ' ' {
			end--
		}
		if start < end {
			lines = append(lines, line{chars: logicalOrder(page, chars[start:end], start, ofPage), origin: page.Origin(start), gap: compose.Line})
		}
		start = i + 1
	}
	return lines
}

const (
	// paragraphStep is the least distance between paragraphs, in ordinary steps from line to line.
	paragraphStep = 1.3
	// minStep, in points, tells a new line from a superscript or another cell of the row.
	minStep = 5
)

// markParagraphs starts a paragraph after extra space, or at an indented line after a sentence.
func markParagraphs(lines []line) {
	across, along := func(p pdfium.Point) float64 { return p.Y }, func(p pdfium.Point) float64 { return p.X }
	usual := usualStep(lines, across)
	if usual == 0 { // The page is turned, or its script is vertical.
		across, along = along, across
		usual = usualStep(lines, across)
	}
	for i := 1; i < len(lines); i++ {
		previous, current := lines[i-1], lines[i]
		endsSentence := strings.ContainsRune(`.!?:"”。！？؟`, previous.last())
		if !endsSentence && unicode.IsLower(current.first()) {
			continue // A sentence runs on round a figure, or into the next column.
		}
		indent := along(current.origin) - along(previous.origin)
		isIndented := endsSentence && indent > usual/2 && indent < 4*usual
		if isIndented || math.Abs(across(current.origin)-across(previous.origin)) > paragraphStep*max(usual, minStep) {
			lines[i].gap = compose.Paragraph
		}
	}
}

// usualStep returns the distance between the lines of a paragraph, or zero if lines do not advance this way.
func usualStep(lines []line, position func(pdfium.Point) float64) float64 {
	steps := make([]float64, 0, len(lines))
	for i := 1; i < len(lines); i++ {
		if step := math.Abs(position(lines[i].origin) - position(lines[i-1].origin)); step >= minStep {
			steps = append(steps, step)
		}
	}
	if len(steps) == 0 || len(steps) < len(lines)/3 {
		return 0
	}
	slices.Sort(steps)
	return steps[len(steps)/3]
}
