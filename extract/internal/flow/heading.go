package flow

import (
	"strconv"
	"strings"
)

// HeadingLevel turns an outline level, which counts from 0 and is 9 for body text, into that of Story.EndParagraph.
func HeadingLevel(outline int) uint8 {
	if outline < 0 || outline > 8 {
		return 0
	}
	return uint8(outline + 1)
}

// StyleLevel is the level of a built-in heading style, whose stored name is English in every language.
func StyleLevel(name string) uint8 {
	digits, isHeading := strings.CutPrefix(strings.ToLower(name), "heading ")
	level, err := strconv.Atoi(digits)
	if !isHeading || err != nil {
		return 0
	}
	return HeadingLevel(level - 1)
}
