package analysis

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Term is a Token that can be kept.
type Term struct {
	Text       string
	Pos, Span  int
	Start, End int
	OpensWord  bool
}

// Terms returns the tokens of a short text.
func Terms(text string) []Term {
	var terms []Term
	new(Tokenizer).Scan([]byte(text), func(t *Token) {
		terms = append(terms, Term{string(t.Term), int(t.Pos), int(t.Span), t.Start, t.End, t.OpensWord})
	})
	return terms
}

// Letters reduces a name or title to its folded letters and digits, so that it compares equal however it is typed.
func Letters(text string) string {
	var letters strings.Builder
	letters.Grow(len(text))
	for _, r := range text {
		if info := infoOf(r); info.role != joiner {
			letters.WriteString(info.folded)
		}
	}
	return letters.String()
}

// GramSize is how many characters of the term's script make a useful search word, or 0 if the script uses spaces.
func GramSize(term string) int {
	r, _ := utf8.DecodeRuneInString(term)
	switch {
	case infoOf(r).role != character || unicode.Is(emoji, r):
		return 0
	case unicode.In(r, unspacedAlphabets...):
		return 3
	default:
		return 2
	}
}

// IsAlphabetic reports whether a term has letters only.
func IsAlphabetic(term string) bool {
	for _, r := range term {
		if role := infoOf(r).role; role != lower && role != mark {
			return false
		}
	}
	return true
}
