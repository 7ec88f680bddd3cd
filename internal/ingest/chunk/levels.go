package chunk

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"

	"garage/internal/corpus"
)

// level finds one kind of cut point: the first after from, or else the end of the text.
type level func(text []byte, from int) int

var (
	proseLevels  = []level{afterParagraph, afterSentence, afterLine, afterWord, insideWord}
	sourceLevels = []level{atDeclaration, atMember, afterParagraph, afterLine, afterWord, insideWord}
	tableLevels  = []level{afterLine, afterWord, insideWord}
)

func levelsFor(layout corpus.Layout) []level {
	switch layout {
	case corpus.Program:
		return sourceLevels
	case corpus.Table:
		return tableLevels
	default:
		return proseLevels
	}
}

func afterLine(text []byte, from int) int {
	if i := bytes.IndexByte(text[from:], '\n'); i >= 0 {
		return from + i + 1
	}
	return len(text)
}

// afterParagraph finds a line that follows a blank one.
func afterParagraph(text []byte, from int) int {
	followsBlank := false
	for at := afterLine(text, from); at < len(text); at = afterLine(text, at) {
		first := at + indentation(text[at:])
		if first < len(text) && text[first] != '\n' && followsBlank {
			return at
		}
		followsBlank = first == len(text) || text[first] == '\n'
	}
	return len(text)
}

// atDeclaration finds a paragraph at the left margin, so a declaration keeps the comment above it.
func atDeclaration(text []byte, from int) int {
	return paragraphWhere(text, from, func(line []byte) bool {
		return line[0] > ' ' && line[0] != '}' && line[0] != ')' && !isLabel(line)
	})
}

// atMember finds a paragraph that is indented once at most, as the methods of a class are.
func atMember(text []byte, from int) int {
	return paragraphWhere(text, from, func(line []byte) bool {
		depth := indentation(line)
		return depth <= 1 || depth <= 4 && line[0] == ' '
	})
}

func paragraphWhere(text []byte, from int, accepts func(line []byte) bool) int {
	for {
		if from = afterParagraph(text, from); from == len(text) || accepts(text[from:]) {
			return from
		}
	}
}

// isLabel recognises "retry:" above a tab, which stands at the margin in the middle of a function.
func isLabel(line []byte) bool {
	end := bytes.IndexAny(line, ": \n")
	return end > 0 && bytes.HasPrefix(line[end:], []byte(":\n\t"))
}

func indentation(line []byte) int {
	n := 0
	for n < len(line) && (line[n] == ' ' || line[n] == '\t') {
		n++
	}
	return n
}

// afterSentence passes over a full stop before a small letter, and over the one in "2. Item".
func afterSentence(text []byte, from int) int {
	for at := from; at < len(text); at++ {
		switch c := text[at]; {
		case c == '.' || c == '!' || c == '?':
			end := at + 1
			if end < len(text) && (text[end] == '"' || text[end] == ')') {
				end++
			}
			next := skipBlanks(text, end)
			isNumber := c == '.' && at > 0 && '0' <= text[at-1] && text[at-1] <= '9'
			if next > end && next < len(text) && !isNumber && (text[next] < 'a' || text[next] > 'z') {
				return next
			}
		case c >= 0xD8:
			if r, width := utf8.DecodeRune(text[at:]); r == '。' || r == '！' || r == '？' || r == '؟' || r == '।' {
				return skipBlanks(text, at+width)
			}
		}
	}
	return len(text)
}

func afterWord(text []byte, from int) int {
	for from < len(text) && text[from] > ' ' {
		from++
	}
	return skipBlanks(text, from)
}

func skipBlanks(text []byte, at int) int {
	for at < len(text) && text[at] <= ' ' {
		at++
	}
	return at
}

// insideWord finds one rune boundary in about eight, chosen by the bytes after it.
func insideWord(text []byte, from int) int {
	const mixer = 0x9E3779B1
	for at := from + 1; at+4 <= len(text); at++ {
		if utf8.RuneStart(text[at]) && binary.LittleEndian.Uint32(text[at:])*mixer>>29 == 0 {
			return at
		}
	}
	return len(text)
}
