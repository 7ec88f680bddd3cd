// Package analysis turns text into terms. The index, the query and the highlighter all use it, so they agree.
package analysis

import (
	"unicode/utf8"
)

// Version changes whenever the same text would give other tokens, which rebuilds the index.
const Version = 1

const (
	// MaxTermBytes is where a longer term is cut off.
	MaxTermBytes = 64
	// MaxSpan is the most positions that one token covers.
	MaxSpan = 31
)

// Token is one term at one place. Every part of a word has a position of its own, and a word of several parts
// is also a token that spans them: parseHTTP gives parsehttp (0, span 2), parse (0) and http (1).
type Token struct {
	// Term is valid only during the call that delivers it.
	Term      []byte
	Pos, Span uint32
	// Start and End are byte offsets in the text.
	Start, End int
	// OpensWord is set on a word's first token. A scan that begins at its Start gives the same tokens from there on.
	OpensWord bool
}

// Tokenizer holds buffers between scans. The zero value is ready; it is not safe for concurrent use.
type Tokenizer struct {
	token  Token
	emit   func(*Token)
	pos    uint32
	plain  [MaxTermBytes]byte
	folded []byte
	parts  []part
}

// Scan calls emit for each token, in order of position, and returns the number of positions.
func (t *Tokenizer) Scan(text []byte, emit func(*Token)) uint32 {
	t.emit, t.pos = emit, 0
	for i := 0; i < len(text); {
		kind := byteKinds[text[i]]
		if kind&startsWord == 0 {
			i++
		} else if end := t.plainWord(text, i, kind); end > i {
			i = end
		} else {
			i = t.anyWord(text, i)
		}
	}
	return t.pos
}

const (
	lowerByte = 1 << iota
	upperByte
	digitByte
	startsWord
	mayExtendWord
)

var byteKinds = func() (kinds [256]uint8) {
	for c := range kinds {
		switch {
		case 'a' <= c && c <= 'z':
			kinds[c] = lowerByte | startsWord
		case 'A' <= c && c <= 'Z':
			kinds[c] = upperByte | startsWord
		case '0' <= c && c <= '9':
			kinds[c] = digitByte | startsWord
		case c == '_' || c >= utf8.RuneSelf:
			kinds[c] = startsWord
		case c == '+' || c == '#':
			kinds[c] = mayExtendWord
		}
	}
	return kinds
}()

// plainWord is the fast path for an ASCII word of one part. It returns start for any other, which anyWord then reads.
func (t *Tokenizer) plainWord(text []byte, start int, first uint8) int {
	rest := uint8(lowerByte)
	switch {
	case first&digitByte != 0:
		rest = digitByte
	case first&(lowerByte|upperByte) == 0:
		return start
	case first&upperByte != 0 && start+1 < len(text) && byteKinds[text[start+1]]&upperByte != 0:
		rest = upperByte
	}
	word := text[start:min(start+MaxTermBytes, len(text))]
	t.plain[0] = word[0] | 0x20
	n := 1
	for ; n < len(word) && byteKinds[word[n]]&rest != 0; n++ {
		t.plain[n%MaxTermBytes] = word[n] | 0x20
	}
	end := start + n
	if end < len(text) && (byteKinds[text[end]] != 0 || rest == digitByte && text[end] == '.') {
		return start
	}
	token := &t.token
	token.Term, token.Pos, token.Span, token.Start, token.End, token.OpensWord = t.plain[:n], t.pos, 1, start, end, true
	t.emit(token)
	t.pos++
	return end
}
