package text

import (
	"bytes"
	"regexp"
	"sync"
)

// inlineMarkup matches a piece of markup. Whichever group took part is the text that it shows.
var inlineMarkup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?::[a-z:]+:)?`+[!~]?([^`]+?)(?: <[^`]*>)?`+_*" + // code, roles and reST links
		`|\[\[(?:[^\]|]*(?:\]\[|\|))?([^\]]*)\]\]` + // wiki and Org links
		`|\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?` + // pictures and badges
		`|\[([^\]]*)\]\([^)]*\)` + // Markdown links
		`|\*+([^*\s](?:[^*]*[^*\s])?)\*+` + // emphasis
		`|\s*\{#[^}]*\}$`) // anchors
})

// withoutInlineMarkup returns a heading as a reader sees it.
func withoutInlineMarkup(heading []byte) string {
	heading = bytes.TrimSpace(heading)
	if bytes.ContainsAny(heading, "`[*{") {
		heading = bytes.TrimSpace(inlineMarkup().ReplaceAll(heading, []byte("$1$2$3$4")))
	}
	return string(heading)
}
