package cellformat

import (
	"strconv"
	"strings"
)

// maxCodeBytes is four times the characters that spreadsheets allow in a code.
const maxCodeBytes = 1020

// Code is a parsed format code: its sections for numbers. The zero value is the General format.
type Code []section

type section struct {
	tokens    []token
	condition condition
	isDate    bool
}

type kind uint8

const (
	literal kind = iota
	general
	digit // one of 0, # and ?
	point
	comma
	percent
	slash
	exponent
	datePart // a run of one of y, m, d, h and s
	minutes
	elapsed
	meridiem
)

type token struct {
	kind kind
	text string
}

type condition struct {
	operator string
	limit    float64
}

func (c condition) holds(value float64) bool {
	return value < c.limit && strings.Contains(c.operator, "<") ||
		value > c.limit && strings.Contains(c.operator, ">") ||
		value == c.limit && strings.Contains(c.operator, "=")
}

// Parse reads a format code. What it does not understand is shown as it stands.
func Parse(code string) Code {
	if code == "" || len(code) > maxCodeBytes || strings.EqualFold(code, "General") {
		return nil
	}
	var sections Code
	for more := true; more && len(sections) < 3; code, more = strings.CutPrefix(code, ";") {
		var s section
		isText := false
		for code != "" && code[0] != ';' {
			isText = isText || code[0] == '@'
			code = s.take(code)
		}
		if isText && len(sections) > 0 {
			break
		}
		s.findMinutes()
		sections = append(sections, s)
	}
	return sections
}

// take reads one token and returns the rest of the code.
func (s *section) take(code string) string {
	add := func(k kind, length int) string {
		s.tokens = append(s.tokens, token{k, code[:length]})
		s.isDate = s.isDate || k >= datePart
		return code[length:]
	}
	starts := func(word string) bool { return len(code) >= len(word) && strings.EqualFold(code[:len(word)], word) }
	switch c := code[0]; {
	case c == '"':
		text, rest, _ := strings.Cut(code[1:], `"`)
		s.tokens = append(s.tokens, token{literal, text})
		return rest
	case c == '[':
		inside, rest, _ := strings.Cut(code[1:], "]")
		s.bracket(inside)
		return rest
	case c == '\\' && len(code) > 1:
		code = code[1:]
		return add(literal, 1)
	case c == '_' || c == '*':
		for i := range code {
			if i > 1 {
				return code[i:]
			}
		}
		return ""
	case c == '@':
		return add(general, 1)
	case starts("General"):
		return add(general, len("General"))
	case starts("AM/PM"):
		return add(meridiem, len("AM/PM"))
	case starts("A/P"):
		return add(meridiem, len("A/P"))
	case starts("E+") || starts("E-") && !s.isDate && len(s.tokens) > 0:
		return add(exponent, 2)
	case strings.IndexByte("ymdhsYMDHS", c) >= 0:
		rest := strings.TrimLeft(code, string([]byte{c | 0x20, c &^ 0x20}))
		s.tokens, s.isDate = append(s.tokens, token{datePart, strings.ToLower(code[:len(code)-len(rest)])}), true
		return rest
	case c == 'e':
		// The year of an era is shown as the common year, so the era's name (g) is left out.
		s.tokens, s.isDate = append(s.tokens, token{datePart, "yyyy"}), true
		return strings.TrimLeft(code, "e")
	case c == 'g':
		return code[1:]
	case c == '0' || c == '#' || c == '?':
		return add(digit, 1)
	}
	return add([...]kind{literal, point, comma, percent, slash}[strings.IndexByte(".,%/", code[0])+1], 1)
}

func (s *section) bracket(inside string) {
	lower := strings.ToLower(inside)
	switch {
	case inside == "":
	case inside[0] == '$':
		currency, _, _ := strings.Cut(inside[1:], "-")
		s.tokens = append(s.tokens, token{literal, currency})
	case strings.IndexByte("<>=", inside[0]) >= 0:
		number := strings.TrimLeft(inside, "<>=")
		limit, _ := strconv.ParseFloat(strings.TrimSpace(number), 64)
		s.condition = condition{inside[:len(inside)-len(number)], limit}
	case strings.Trim(lower, "hms") == "":
		s.tokens, s.isDate = append(s.tokens, token{elapsed, lower}), true
	}
}

// findMinutes tells minutes from months: they follow hours or precede seconds.
func (s *section) findMinutes() {
	previous := &token{text: " "}
	for i := range s.tokens {
		t := &s.tokens[i]
		if t.kind != datePart && t.kind != elapsed {
			continue
		}
		if t.mayBeMinutes() && previous.text[0] == 'h' {
			t.kind = minutes
		}
		if previous.mayBeMinutes() && t.text[0] == 's' {
			previous.kind = minutes
		}
		previous = t
	}
}

func (t *token) mayBeMinutes() bool { return t.kind == datePart && (t.text == "m" || t.text == "mm") }
