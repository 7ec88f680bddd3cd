package analysis

import (
	"bytes"
	"unicode/utf8"
)

// part is a run of one kind of character, by its offsets in the text and in Tokenizer.folded.
type part struct {
	start, end             int
	foldedStart, foldedEnd int
	// opensSegment is set on the first part after a joiner.
	opensSegment bool
}

// maxParts ends a word, so that a blob without spaces takes bounded memory.
const maxParts = 1024

func decode(text []byte, i int) (*runeInfo, int) {
	if i >= len(text) {
		return infoOf(' '), 0
	}
	r, size := utf8.DecodeRune(text[i:])
	return infoOf(r), size
}

// anyWord emits the word at start, if there is one, and returns where to go on.
func (t *Tokenizer) anyWord(text []byte, start int) int {
	t.folded, t.parts, t.token.OpensWord = t.folded[:0], t.parts[:0], true
	info, size := decode(text, start)
	switch info.role {
	case separator, mark:
		return start + size
	case character:
		return t.character(text, start)
	default:
	}
	end := t.readParts(text, start)
	if len(t.parts) == 0 {
		return end
	}
	if sign := languageSign(text, end); len(t.parts) == 1 && len(t.folded) == 1 && t.folded[0] >= 'a' {
		t.folded, end = append(t.folded, sign...), end+len(sign)
	}
	t.emitWord(start, end)
	return end
}

// character emits one character of an unspaced script, with its marks.
func (t *Tokenizer) character(text []byte, start int) int {
	end := start
	for info, size := decode(text, end); end == start || info.role == mark; info, size = decode(text, end) {
		t.folded = append(t.folded, info.folded...)
		end += size
	}
	t.send(t.folded, 1, start, end)
	t.pos++
	return end
}

// readParts folds a word and cuts it at joiners, changes of case and changes between letters and digits.
func (t *Tokenizer) readParts(text []byte, i int) int {
	previous := joiner
	for len(t.parts) < maxParts {
		info, size := decode(text, i)
		current := info.role
		if current == separator && previous == digit && size == 1 && text[i] == '.' {
			if next, _ := decode(text, i+1); next.role == digit {
				info, current = &decimalPoint, joiner
			}
		}
		if current == separator || current == character {
			break
		}
		if current != joiner && current != mark && opensPart(previous, current, text, i+size) {
			t.parts = append(t.parts, part{start: i, foldedStart: len(t.folded), opensSegment: previous == joiner})
		}
		t.folded = append(t.folded, info.folded...)
		i += size
		if current != mark {
			previous = current
		}
		if previous != joiner {
			last := &t.parts[len(t.parts)-1]
			last.end, last.foldedEnd = i, len(t.folded)
		}
	}
	return i
}

var decimalPoint = runeInfo{joiner, "."}

func opensPart(previous, current role, text []byte, next int) bool {
	switch {
	case previous == upper && current == upper:
		// The R of HTTPRequest opens a part; the L of URLs does not.
		following, size := decode(text, next)
		if following.folded != "s" {
			return following.role == lower
		}
		afterS, _ := decode(text, next+size)
		return following.role == lower && afterS.role == lower
	case previous == upper && current == lower:
		return false
	default:
		return previous != current
	}
}

// languageSign returns the ++ of C++ or the # of C#.
func languageSign(text []byte, i int) string {
	for _, sign := range [...]string{"++", "#"} {
		if bytes.HasPrefix(text[i:], []byte(sign)) {
			if next, _ := decode(text, i+len(sign)); next.role == separator || next.role == digit {
				return sign
			}
		}
	}
	return ""
}

// emitWord sends the whole word, each segment between joiners, and each part, leaving out those that are the same.
func (t *Tokenizer) emitWord(start, end int) {
	t.joinNoise()
	parts := t.parts
	first, last := segmentOf(parts), parts[len(parts)-1]
	if len(first) < len(parts) || last.foldedEnd-first[0].foldedStart < len(t.folded) {
		t.send(t.folded, len(parts), start, end)
	}
	for len(parts) > 0 {
		segment := segmentOf(parts)
		if first, last := segment[0], segment[len(segment)-1]; len(segment) > 1 {
			t.send(t.folded[first.foldedStart:last.foldedEnd], len(segment), first.start, last.end)
		}
		for _, p := range segment {
			t.send(t.folded[p.foldedStart:p.foldedEnd], 1, p.start, p.end)
			t.pos++
		}
		parts = parts[len(segment):]
	}
}

func segmentOf(parts []part) []part {
	n := 1
	for n < len(parts) && !parts[n].opensSegment {
		n++
	}
	return parts[:n]
}

// joinNoise makes one part of each hash, hexadecimal number or piece of base64, whose parts mean nothing.
func (t *Tokenizer) joinNoise() {
	kept := t.parts[:0]
	for rest := t.parts; len(rest) > 0; {
		segment := segmentOf(rest)
		rest = rest[len(segment):]
		last := segment[len(segment)-1]
		folded := t.folded[segment[0].foldedStart:last.foldedEnd]
		if len(segment) > 3 && len(folded)*4 < len(segment)*11 || bytes.HasPrefix(folded, []byte("0x")) {
			segment[0].end, segment[0].foldedEnd = last.end, last.foldedEnd
			segment = segment[:1]
		}
		kept = append(kept, segment...)
	}
	t.parts = kept
}

func (t *Tokenizer) send(term []byte, span, start, end int) {
	if span > MaxSpan {
		return
	}
	token := &t.token
	token.Term, token.Pos, token.Span, token.Start, token.End = term[:min(len(term), MaxTermBytes)], t.pos, uint32(span), start, end
	t.emit(token)
	token.OpensWord = false
}
