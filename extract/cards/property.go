// Package cards reads vCard and iCalendar, which share one syntax. It reads on past a bad line, and knows the
// bare parameters and the quoted-printable of vCard 2.1, which phones still write.
package cards

import (
	"io"
	"iter"
	"mime/quotedprintable"
	"strings"
)

// Decode is the type of corpus.Input's field.
type Decode = func(data []byte, charset string) []byte

// property is one unfolded line. A line that is no property has no name, and is all value.
type property struct {
	name, parameters, value string
}

func properties(text []byte, decode Decode) iter.Seq[property] {
	return func(yield func(property) bool) {
		for line := range unfolded(string(text)) {
			p := parseProperty(line)
			if p.isQuotedPrintable() {
				if raw, err := io.ReadAll(quotedprintable.NewReader(strings.NewReader(p.value))); err == nil {
					p.value = string(decode(raw, p.parameter("CHARSET")))
				}
			}
			if !yield(p) {
				return
			}
		}
	}
}

// unfolded joins the lines that go on after a space, or after the "=" of quoted-printable.
// It passes over empty lines, as a doubled carriage return leaves one after every line.
func unfolded(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var whole []byte
		var isQuoted, isBase64 bool
		for line := range strings.SplitSeq(text, "\n") {
			switch {
			case line == "":
			case isQuoted && whole[len(whole)-1] == '=' && !strings.HasPrefix(line, "END:V"):
				whole = append(whole[:len(whole)-1], line...)
			case isBase64 && !strings.ContainsAny(strings.TrimSpace(line), ": "):
				// Nothing shows it, and version 2.1 need not indent it.
			case len(whole) > 0 && (line[0] == ' ' || line[0] == '\t'):
				whole = append(whole, line[1:]...)
			default:
				if len(whole) > 0 && !yield(string(whole)) {
					return
				}
				p := parseProperty(line)
				whole, isQuoted, isBase64 = append(whole[:0], line...), p.isQuotedPrintable(), p.isBinary()
			}
		}
		if len(whole) > 0 {
			yield(string(whole))
		}
	}
}

func parseProperty(line string) property {
	head, value, found := cutUnquoted(line, ':')
	name, parameters, _ := strings.Cut(head, ";")
	isOdd := func(r rune) bool { return r <= ' ' || r > 'z' }
	if !found || name == "" || strings.ContainsFunc(name, isOdd) {
		return property{value: line}
	}
	// A name may follow that of its group.
	return property{strings.ToUpper(name[strings.LastIndexByte(name, '.')+1:]), parameters, value}
}

func cutUnquoted(s string, separator byte) (before, after string, found bool) {
	quoted := false
	for i := range len(s) {
		if quoted = quoted != (s[i] == '"'); s[i] == separator && !quoted {
			return s[:i], s[i+1:], true
		}
	}
	return s, "", false
}

func (p property) parameter(name string) string {
	for rest := p.parameters; rest != ""; {
		var pair string
		pair, rest, _ = cutUnquoted(rest, ';')
		if key, value, _ := strings.Cut(pair, "="); strings.EqualFold(key, name) {
			return strings.Trim(value, `"`)
		}
	}
	return ""
}

func (p property) mentions(word string) bool {
	return strings.Contains(strings.ToUpper(p.parameters), word)
}

func (p property) isQuotedPrintable() bool { return p.mentions("QUOTED-PRINTABLE") }

func (p property) isBinary() bool {
	return p.mentions("BASE64") || p.mentions("ENCODING=B") || strings.HasPrefix(p.value, "data:")
}

var unescape = strings.NewReplacer(`\n`, "\n", `\N`, "\n", `\,`, ",", `\;`, ";", `\:`, ":", `\"`, `"`, `\\`, `\`)

func (p property) text() string { return strings.TrimSpace(unescape.Replace(p.value)) }

// parts are the first components of a structured value, such as a name or an address.
func (p property) parts() []string {
	const most = 32
	var parts []string
	start := 0
	for i := 0; i < len(p.value) && len(parts) < most; i++ {
		switch p.value[i] {
		case '\\':
			i++
		case ';':
			parts, start = append(parts, unescape.Replace(p.value[start:i])), i+1
		}
	}
	return append(parts, unescape.Replace(p.value[start:]))
}
