package query

import (
	"fmt"
	"strings"
)

// ErrTooLong is Parse's only error.
var ErrTooLong = fmt.Errorf("the query is longer than the limit of %d KiB", MaxBytes>>10)

// Parse reads a query. AND binds tighter than OR, and both tighter than a space.
func Parse(input string) (Query, error) {
	if len(input) > MaxBytes {
		return Query{}, ErrTooLong
	}
	l := lexer{input: strings.ReplaceAll(input, "\x00", " ")}
	l.run()
	p := parser{lexemes: append(l.lexemes, lexeme{symbol: end})}
	p.demoteStrayOperators(input)

	parsed := Query{Notices: l.notices}
	for p.peek() != end {
		before := len(p.lexemes)
		node := p.or()
		if text, ok := node.(Text); ok && text.Match == Word && before-len(p.lexemes) == 1 {
			parsed.Words = append(parsed.Words, text)
		} else {
			parsed.Strict = appendFlat[And](parsed.Strict, node)
		}
	}
	return parsed, nil
}

type parser struct{ lexemes []lexeme }

// demoteStrayOperators drops an AND or OR that lacks an operand. Alone, it is the word to search for.
func (p *parser) demoteStrayOperators(input string) {
	previous := openGroup
	for i := range p.lexemes {
		current := &p.lexemes[i]
		if current.symbol == andWord || current.symbol == orWord {
			next := p.lexemes[i+1].symbol
			if previous != operand && previous != closeGroup || next != operand && next != openGroup && next != minus {
				current.symbol = operand
				if len(p.lexemes) == 2 {
					current.node = Text{Text: input}
				}
			}
		}
		previous = current.symbol
	}
}

func (p *parser) peek() symbol { return p.lexemes[0].symbol }

func (p *parser) take(s symbol) bool {
	if p.peek() != s {
		return false
	}
	p.lexemes = p.lexemes[1:]
	return true
}

func (p *parser) or() Node  { return chain[Or](p, orWord, p.and) }
func (p *parser) and() Node { return chain[And](p, andWord, p.unary) }

// unary returns nil where there is nothing to search for.
func (p *parser) unary() Node {
	node := p.lexemes[0].node
	switch {
	case p.take(minus):
		return negate(p.unary())
	case p.take(openGroup):
		var all []Node
		for !p.take(closeGroup) {
			all = appendFlat[And](all, p.or())
		}
		return join[And](all)
	default:
		p.take(operand)
		return node
	}
}

func negate(node Node) Node {
	switch node := node.(type) {
	case nil:
		return nil
	case Not:
		return node.Operand
	default:
		return Not{node}
	}
}

type junction interface {
	And | Or
	Node
}

func chain[J junction](p *parser, operator symbol, next func() Node) Node {
	operands := appendFlat[J](nil, next())
	for p.take(operator) {
		operands = appendFlat[J](operands, next())
	}
	return join[J](operands)
}

func appendFlat[J junction](operands []Node, node Node) []Node {
	if same, ok := node.(J); ok {
		return append(operands, same...)
	}
	if node == nil {
		return operands
	}
	return append(operands, node)
}

func join[J junction](operands []Node) Node {
	switch len(operands) {
	case 0:
		return nil
	case 1:
		return operands[0]
	default:
		return J(operands)
	}
}
