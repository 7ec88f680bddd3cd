package pdf

import (
	"math"
	"strings"
	"unicode"

	"garage/extract/internal/compose"
	"garage/extract/pdf/internal/pdfium"
)

const (
	maxHeadingLines     = 3
	maxHeadingsOnAPage  = 100
	maxHeadingNumbering = len("appendix00")
)

// markHeadings makes a heading of the lines that spell a bookmark's title. Of several, such as a running head
// and the heading itself, it takes those nearest to where the bookmark points.
func markHeadings(lines []line, bookmarks []pdfium.Bookmark) {
	if len(bookmarks) == 0 {
		return
	}
	keys := make([]string, len(lines))
	var text []byte
	for i, l := range lines {
		text = appendChars(text[:0], l.chars)
		keys[i] = headingKey(string(text))
	}
	for _, bookmark := range bookmarks[:min(len(bookmarks), maxHeadingsOnAPage)] {
		title := headingKey(bookmark.Title)
		var best []line
		distance := func(l line) float64 { return math.Abs(l.origin.Y - bookmark.Y) }
		for i, l := range lines {
			if n := titleLines(keys[i:], title); n > 0 && l.level == 0 && (best == nil || bookmark.Y != 0 && distance(l) < distance(best[0])) {
				best = lines[i : i+n]
			}
		}
		for i := range best {
			best[i].level, best[i].gap = bookmark.Level, compose.Space
			best[0].gap = compose.Paragraph
		}
	}
}

// headingKey keeps what a heading and its bookmark have in common.
func headingKey(text string) string {
	return strings.Map(func(c rune) rune {
		if isWordChar(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, text)
}

// titleLines returns how many of the first lines spell the title, or zero.
func titleLines(keys []string, title string) int {
	first := keys[0]
	if title == "" || first == "" {
		return 0
	}
	if prefix, ok := strings.CutSuffix(first, title); ok && isNumbering(prefix) {
		return 1
	}
	for _, start := range [...]string{first, strings.TrimLeft(first, "0123456789")} {
		rest, ok := strings.CutPrefix(title, start)
		for n := 1; ok && start != "" && n < min(len(keys), maxHeadingLines); n++ {
			if rest, ok = strings.CutPrefix(rest, keys[n]); ok && rest == "" {
				return n + 1
			}
		}
	}
	// The number of a chapter may stand on a line of its own, or only in the bookmark.
	if prefix, ok := strings.CutSuffix(title, first); ok && len(first) > len(prefix) && isNumbering(prefix) {
		return 1
	}
	return 0
}

// isNumbering accepts the keys of "", "2.1", "B", "IV" and "Chapter 3".
func isNumbering(key string) bool {
	return len(key) <= 1 || len(key) <= maxHeadingNumbering && (unicode.IsDigit(rune(key[len(key)-1])) || strings.Trim(key, "ivx") == "")
}
