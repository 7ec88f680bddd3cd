package pdf

import (
	"strings"
	"unicode"

	"garage/extract/pdf/internal/pdfium"
)

// layer says how far a page's own text can stand for the page.
type layer uint8

const (
	full layer = iota
	// sparse is no more than a stamp, a page number or a slide's title.
	sparse
	absent
	// garbled is drawn as letters, but reads as noise.
	garbled
)

const (
	maxSparseChars  = 200
	minGarbledChars = 20
	unmappedProbes  = 9
)

// judgeLayer makes a few calls into PDFium, whatever the length of the page.
func judgeLayer(page *pdfium.Page, chars []rune) layer {
	visible, unreadable := 0, 0
	for _, c := range chars {
		if c == ' ' || c == '\r' || c == '\n' || c == '\t' {
			continue
		}
		visible++
		if (c < ' ' || c > '~') && isUnreadable(c) {
			unreadable++
		}
	}
	switch {
	case visible >= minGarbledChars && (2*unreadable > visible || isMostlyUnmapped(page, chars) && !looksLikeLatinText(chars, visible)):
		return garbled
	case visible == unreadable:
		return absent
	case visible <= maxSparseChars:
		return sparse
	}
	return full
}

func isMostlyUnmapped(page *pdfium.Page, chars []rune) bool {
	unmapped := 0
	for probe := range unmappedProbes {
		i := probe * len(chars) / unmappedProbes
		for i < len(chars)-1 && unicode.IsSpace(chars[i]) {
			i++
		}
		if page.IsUnmapped(i) {
			unmapped++
		}
	}
	return 2*unmapped > unmappedProbes
}

// looksLikeLatinText spares the fonts whose own codes are ASCII, as those of old TeX bitmaps are.
func looksLikeLatinText(chars []rune, visible int) bool {
	letters, vowels, digits := 0, 0, 0
	for _, c := range chars {
		switch {
		case c > unicode.MaxASCII:
		case unicode.IsDigit(c):
			digits++
		case strings.ContainsRune("aeiouAEIOU", c):
			vowels++
			fallthrough
		case unicode.IsLetter(c):
			letters++
		}
	}
	return 2*(letters+digits) > visible && 4*vowels >= letters
}

// eraseUnmapped leaves only the characters whose meaning the file gives.
func eraseUnmapped(page *pdfium.Page, chars []rune) {
	for i := range chars {
		if page.IsUnmapped(i) {
			chars[i] = ' '
		}
	}
}
