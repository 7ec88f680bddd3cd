package rtf

import (
	"bytes"
	"encoding/hex"
)

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	groupStart
	groupEnd
	// control is a control word, or a control symbol with that one character as its name.
	control
	// literal is text in the current code page.
	literal
	// binary is the payload of \bin.
	binary
)

// token's data is valid until the next one is read.
type token struct {
	kind tokenKind
	data []byte
	// value is a control word's parameter. It is 1 if there is none, which turns a switch on.
	value int
}

type scanner struct {
	rest    []byte
	escaped [1]byte
}

var endsText = [256]bool{'\\': true, '{': true, '}': true, '\r': true, '\n': true, 0: true}

func (s *scanner) take(n int) []byte {
	n = min(max(n, 0), len(s.rest))
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	return taken
}

func (s *scanner) next() token {
	for len(s.rest) > 0 {
		if n := textLength(s.rest); n > 0 {
			return token{kind: literal, data: s.take(n)}
		}
		switch s.take(1)[0] {
		case '{':
			return token{kind: groupStart}
		case '}':
			return token{kind: groupEnd}
		case '\\':
			return s.escape()
		}
	}
	return token{}
}

func textLength(data []byte) int {
	for i, c := range data {
		if endsText[c] {
			return i
		}
	}
	return len(data)
}

// escape reads what follows a backslash.
func (s *scanner) escape() token {
	n := 0
	for n < len(s.rest) && s.rest[n]|0x20 >= 'a' && s.rest[n]|0x20 <= 'z' {
		n++
	}
	if n > 0 {
		word := token{kind: control, data: s.take(n), value: s.parameter()}
		if string(word.data) == "bin" {
			return token{kind: binary, data: s.take(word.value)}
		}
		return word
	}
	symbol := s.take(1)
	switch string(symbol) {
	case `\`, "{", "}":
		return token{kind: literal, data: symbol}
	case "'":
		if n, _ := hex.Decode(s.escaped[:], s.rest[:min(2, len(s.rest))]); n == 1 {
			s.take(2)
			return token{kind: literal, data: s.escaped[:]}
		}
	}
	return token{kind: control, data: symbol}
}

// parameter reads a control word's number and the space that may end it.
func (s *scanner) parameter() int {
	isDigit := func(i int) bool { return i < len(s.rest) && s.rest[i] >= '0' && s.rest[i] <= '9' }
	n, sign, value := 0, 1, 0
	if isDigit(1) && s.rest[0] == '-' {
		n, sign = 1, -1
	}
	for ; isDigit(n); n++ {
		value = min(value*10+int(s.rest[n]-'0'), 1<<40)
	}
	if n == 0 {
		value = 1
	}
	s.rest = bytes.TrimPrefix(s.rest[n:], []byte(" "))
	return sign * value
}

// skipGroup passes over the rest of the open group, and reports whether it has an end.
func (s *scanner) skipGroup() bool {
	for depth := 1; depth > 0; {
		switch s.next().kind {
		case groupStart:
			depth++
		case groupEnd:
			depth--
		case endOfFile:
			return false
		}
	}
	return true
}

// nextIs reports whether one of the characters follows, after any white space.
func (s *scanner) nextIs(characters string) bool {
	rest := bytes.TrimLeft(s.rest, " \t\r\n")
	return bytes.ContainsAny(rest[:min(1, len(rest))], characters)
}
