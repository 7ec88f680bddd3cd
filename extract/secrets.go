package extract

import (
	"bytes"
	"regexp"
	"sync"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

const (
	// keyLineBytes is the least that counts as a line of key material; real ones have 64 or more.
	keyLineBytes = 40
	// keyGapBytes is the most that lies between two such lines: armour headers, indentation, quotes.
	keyGapBytes = 400
)

func refuseSecret(label string) error {
	return corpus.Refuse(corpus.Rejected, "the contents of %s files are never indexed", label)
}

// withholdSecrets refuses a text that is a secret, and blanks the private keys in any other.
func withholdSecrets(e *corpus.Extraction) error {
	if isEnvFile(e.Text) {
		return refuseSecret(".env")
	}
	text, found := blankKeys(e.Text)
	if found && isBlank(text) || isUnarmouredKey(e.Text) {
		return refuseSecret("private key")
	}
	if !found {
		return nil
	}
	e.Text = text
	compose.AddCaveat(e, "a private key in it was left out")
	blankLabel := func(label *string) {
		blanked, _ := blankKeys([]byte(*label))
		*label = string(blanked)
	}
	blankLabel(&e.Title)
	for i := range e.Comments {
		blankLabel(&e.Comments[i].Anchor)
	}
	for i := range e.Headings {
		blankLabel(&e.Headings[i].Text)
	}
	return nil
}

// blankKeys returns a copy of text with spaces in place of its PEM and PGP private keys, or text if it has none.
// A marker that no key material follows, as in code that parses keys, stays.
func blankKeys(text []byte) (blanked []byte, found bool) {
	const marker, longestOpening = "PRIVATE KEY", len("---- BEGIN SSH2 ENCRYPTED ")
	for at := 0; ; {
		i := bytes.Index(text[at:], []byte(marker))
		if i < 0 {
			return text, found
		}
		seen, from := at, max(at, at+i-longestOpening)
		begin := bytes.LastIndex(text[from:at+i], []byte("BEGIN "))
		at += i + len(marker)
		if begin < 0 {
			continue
		}
		length := keyLength(text[at:])
		if length == 0 {
			continue
		}
		if !found {
			text, found = bytes.Clone(text), true
		}
		at += length
		for j := seen + len(bytes.TrimRight(text[seen:from+begin], "- ")); j < at; j++ {
			if text[j] != '\n' {
				text[j] = ' '
			}
		}
	}
}

// keyLength measures the key material at the start of body, with its closing marker if it has one.
func keyLength(body []byte) int {
	end, run := 0, 0
	for i := 0; i < len(body) && i-run-end < keyGapBytes; i++ {
		if isBase64(body[i]) {
			if run++; run >= keyLineBytes {
				end = i + 1
			}
			continue
		}
		run = 0
		if body[i] != '-' || i > 0 && body[i-1] == '-' {
			continue
		}
		if closing := keyClosing().Find(body[i:min(len(body), i+keyGapBytes)]); closing != nil {
			if end == 0 {
				return 0
			}
			return i + len(closing)
		}
	}
	return end
}

var keyClosing = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-+ ?END [A-Z0-9 ]+-*`) })

func isBase64(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '+' || c == '/' || c == '='
}

// isUnarmouredKey recognises the key files of PuTTY and age.
func isUnarmouredKey(text []byte) bool {
	for line := range bytes.Lines(text[:min(len(text), HeadBytes)]) {
		if line[0] != '#' {
			return hasPrefixFold(line, "PuTTY-User-Key-File-") || hasPrefixFold(line, "AGE-SECRET-KEY-1")
		}
	}
	return false
}

var (
	envSetting = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(export +)?[A-Z][A-Z0-9_]*=`) })
	envSecret  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(export +)?([A-Z0-9_]*_)?(SECRET|PASSWORD|PASS|TOKEN|(API|ACCESS|SECRET|PRIVATE)_?KEY)=["']?[^\s"'$]{6}`)
	})
)

// isEnvFile recognises a .env file under another name: nothing but settings, of which one is a credential.
func isEnvFile(text []byte) bool {
	hasCredential := false
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		if len(line) == 0 || line[0] == '#' {
			continue
		}
		if !envSetting().Match(line) {
			return false
		}
		hasCredential = hasCredential || envSecret().Match(line)
	}
	return hasCredential
}
