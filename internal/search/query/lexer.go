package query

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"garage/internal/search/analysis"
)

type symbol uint8

const (
	operand symbol = iota
	openGroup
	closeGroup
	minus
	andWord
	orWord
	end
)

type lexeme struct {
	symbol symbol
	// node is nil for an operand with nothing to search for, such as "?!".
	node Node
}

const quotes = `"“”„«»`

type lexer struct {
	input   string
	pos     int
	lexemes []lexeme
	// openGroups are the indexes of the parentheses that are not yet closed.
	openGroups []int
	notices    []string
}

func (l *lexer) run() {
	for l.pos < len(l.input) {
		rest := l.input[l.pos:]
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case unicode.IsSpace(r):
			l.pos += size
		case r == '(':
			l.openGroups = append(l.openGroups, len(l.lexemes))
			l.sign(openGroup)
		case r == ')' && len(l.openGroups) > 0:
			l.openGroups = l.openGroups[:len(l.openGroups)-1]
			l.sign(closeGroup)
		case r == '-' && negates(rest[1:]):
			l.sign(minus)
		default:
			l.operand()
		}
	}
	for _, unclosed := range l.openGroups {
		l.lexemes[unclosed].symbol = operand
	}
}

// negates tells -word from a dash or a --flag.
func negates(rest string) bool {
	r, size := utf8.DecodeRuneInString(rest)
	return size > 0 && r != '-' && !unicode.IsSpace(r)
}

func (l *lexer) sign(s symbol) {
	l.lexemes = append(l.lexemes, lexeme{symbol: s})
	l.pos++
}

func (l *lexer) operand() {
	start := l.pos
	if phrase, offset, ok := l.quoted(); ok {
		l.text(Text{phrase, Phrase, offset})
		return
	}
	if l.filter() {
		return
	}
	l.pos = start
	switch word := l.word(); {
	case word == "AND":
		l.lexemes = append(l.lexemes, lexeme{symbol: andWord})
	case word == "OR":
		l.lexemes = append(l.lexemes, lexeme{symbol: orWord})
	case strings.HasSuffix(word, "*"):
		l.text(Text{strings.TrimRight(word, "*"), Prefix, start})
	default:
		l.text(Text{word, Word, start})
	}
}

func (l *lexer) text(text Text) {
	next := lexeme{symbol: operand}
	if len(analysis.Terms(text.Text)) > 0 {
		next.node = text
	}
	l.lexemes = append(l.lexemes, next)
}

// quoted reads a quotation, if one starts here and has an end.
func (l *lexer) quoted() (text string, offset int, ok bool) {
	r, size := utf8.DecodeRuneInString(l.input[l.pos:])
	if !strings.ContainsRune(quotes, r) {
		return "", 0, false
	}
	offset = l.pos + size
	length := strings.IndexAny(l.input[offset:], quotes)
	if length < 0 {
		return "", 0, false
	}
	_, size = utf8.DecodeRuneInString(l.input[offset+length:])
	l.pos = offset + length + size
	return l.input[offset : offset+length], offset, true
}

// word reads up to a space or the end of a group. The parentheses of f(x) belong to the word.
func (l *lexer) word() string {
	start, depth := l.pos, 0
	for l.pos < len(l.input) {
		r, size := utf8.DecodeRuneInString(l.input[l.pos:])
		if unicode.IsSpace(r) || r == ')' && depth == 0 && len(l.openGroups) > 0 {
			break
		}
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		l.pos += size
	}
	return l.input[start:l.pos]
}

// filter reads field:value and reports whether that is what stands here.
func (l *lexer) filter() bool {
	name, rest, found := strings.Cut(l.input[l.pos:], ":")
	field := fields[strings.ToLower(name)]
	if found && rest != "" && slices.Contains(mailFields, strings.ToLower(name)) {
		l.notices = append(l.notices, name+": was searched as text, since mail and people are not indexed")
	}
	if !found || field == 0 || strings.HasPrefix(rest, ":") {
		return false
	}
	l.pos += len(name) + 1
	value, _, ok := l.quoted()
	if !ok {
		value = l.word()
	}
	if value == "" {
		return false
	}
	filter, err := newFilter(field, value)
	if err != nil {
		l.notices = append(l.notices, name+":"+value+" was searched as text: "+err.Error())
		return false
	}
	l.lexemes = append(l.lexemes, lexeme{symbol: operand, node: filter})
	return true
}
