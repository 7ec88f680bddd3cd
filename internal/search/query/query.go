// Package query parses what a person types into a tree. It refuses only a query that is too long.
package query

import (
	"time"

	"garage/internal/corpus"
)

// MaxBytes is the longest query.
const MaxBytes = 8 << 10

// Query is a parsed and simplified query.
type Query struct {
	// Words are the plain words, which rank and need not all occur.
	Words []Text
	// Strict must all hold.
	Strict []Node
	// Notices explain what looked like a filter and was searched as text.
	Notices []string
}

// Node is a Text, Filter, Not, And or Or.
type Node interface{ node() }

// Match is how a Text matches.
type Match uint8

// The kinds of match.
const (
	// Word also matches other forms of the word.
	Word Match = iota
	// Phrase matches exactly these words, in order.
	Phrase
	// Prefix matches whatever starts with the text.
	Prefix
)

// Text is something to find in a unit's name, title or body. It has at least one term.
type Text struct {
	Text  string
	Match Match
	// Offset is where Text starts in the query, in bytes.
	Offset int
}

// Field is what a Filter tests.
type Field uint8

// The fields.
const (
	Type Field = iota + 1
	In
	Source
	Name
	Class
	Trust
	After
	Before
)

// Filter is a test on a unit's attributes. Class, Trust and Time hold the parsed Value of those fields.
type Filter struct {
	Field Field
	Value string
	Class corpus.Class
	Trust corpus.Trust
	// Time is the start of the year, month or day.
	Time time.Time
}

// Not holds where its operand does not.
type Not struct{ Operand Node }

// And holds where all of its two or more operands do.
type And []Node

// Or holds where any of its two or more operands does.
type Or []Node

func (Text) node()   {}
func (Filter) node() {}
func (Not) node()    {}
func (And) node()    {}
func (Or) node()     {}
