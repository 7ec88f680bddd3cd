package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
)

const (
	paragraphsPerSection = 6
	leadWords            = 5
	longestRun           = 12
)

// draft is the content of an Office file, whatever its format. A section is a slide, and a paragraph a sheet's row.
type draft struct {
	Title    string
	Sections []section
}

type section struct {
	// Number counts from 1.
	Number     int
	Paragraphs []paragraph
}

type paragraph struct {
	// Row counts from 2, below a header.
	Row        int
	Lead, Text string
	Runs       []textRun
	// Day is a spreadsheet's serial date.
	Day    int
	Amount float64
}

// textRun is a few words. Word starts a new one wherever an edit or a style does.
type textRun struct {
	Text, Edit   string
	Bold, Italic bool
}

// newDraft takes a text that has words, with empty lines between its paragraphs.
func newDraft(text string, random *rand.Rand) draft {
	var paragraphs []paragraph
	for block := range strings.SplitSeq(text, "\n\n") {
		if words := printableWords(block); len(words) > 0 {
			paragraphs = append(paragraphs, newParagraph(words, len(paragraphs)+2, random))
		}
	}
	d := draft{Title: paragraphs[0].Lead}
	for some := range slices.Chunk(paragraphs, paragraphsPerSection) {
		d.Sections = append(d.Sections, section{len(d.Sections) + 1, some})
	}
	return d
}

// printableWords leaves out the characters that XML forbids.
func printableWords(text string) []string {
	return strings.FieldsFunc(strings.ToValidUTF8(text, " "), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
}

func newParagraph(words []string, row int, random *rand.Rand) paragraph {
	p := paragraph{
		Row: row, Lead: strings.Join(words[:min(len(words), leadWords)], " "), Text: strings.Join(words, " "),
		Day: 43_000 + random.IntN(2000), Amount: float64(random.IntN(1_000_000)) / 100,
	}
	for len(words) > 0 {
		length, style := min(len(words), 1+random.IntN(longestRun)), random.IntN(10)
		p.Runs = append(p.Runs, textRun{strings.Join(words[:length], " ") + " ", fmt.Sprintf("%08X", random.IntN(1<<24)), style == 0, style == 1})
		words = words[length:]
	}
	return p
}
