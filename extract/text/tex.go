package text

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"garage/internal/corpus"
)

var texSections = []string{"part", "chapter", "section", "subsection", "subsubsection", "paragraph"}

var (
	texCommand = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*\\(` + strings.Join(texSections, "|") + `|title|author|date)\*?\s*(?:\[[^\]]*\])?\s*\{`)
	})
	texMarkup = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\\(?:label|thanks|footnote|inst)\{[^}]*\}|\\([&%$#_])|\\[a-zA-Z]+\*?|\\['"^~` + "`" + `]|[{}]`)
	})
)

// TeX reads the sectioning commands and \title, \author and \date, where they start a line.
func TeX(text []byte) *corpus.Extraction {
	e := &corpus.Extraction{Text: text}
	for offset, line := range lines(text, 0) {
		match := texCommand().FindSubmatch(line[:min(len(line), maxHeadingBytes)])
		if match == nil {
			continue
		}
		command, argument := string(match[1]), texArgument(text[offset+len(match[0]):])
		switch level := slices.Index(texSections, command) + 1; {
		case level > 0:
			addHeading(e, offset, level, []byte(texWords(argument)))
		case command == "author":
			for author := range strings.SplitSeq(argument, `\and`) {
				name, _, _ := strings.Cut(author, `\\`) // The affiliation follows.
				setField(e, command, texWords(name))
			}
		default:
			setField(e, command, texWords(argument))
		}
	}
	return e
}

// texArgument returns what comes before the brace that closes an argument, or its first line if none does.
func texArgument(text []byte) string {
	text = text[:min(len(text), 2*maxHeadingBytes)]
	for i, depth := 0, 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return string(text[:i])
			}
		}
	}
	line, _, _ := bytes.Cut(text, []byte("\n"))
	return string(line)
}

func texWords(argument string) string {
	words := texMarkup().ReplaceAllString(strings.ReplaceAll(argument, `\\`, " "), "$1")
	return strings.ReplaceAll(words, "~", " ")
}
