// Package gate keeps machine noise out of the index: logs, dumps and minified bundles. When in doubt, it lets in.
package gate

import (
	"bytes"

	"garage/extract"
	"garage/internal/corpus"
)

// Version changes when the same text can get another verdict.
const Version = 1

const (
	// A sample is this long at most, and a text is judged only if it has minLines or, for long lines, minBytes.
	sampleLines, sampleBytes = 60, 64 << 10
	minLines, minBytes       = 40, 2 << 10
)

// noise is one kind of machine output.
type noise struct {
	name string
	// signals says what gives a sample away, or nothing.
	signals func(sample []byte) string
	// spared is how many of the three samples may look otherwise.
	spared int
}

var (
	inText    = []noise{{"a log", logSignals, 0}, {"a dump", dumpSignals, 0}}
	inScripts = []noise{{"a minified bundle", minifiedSignals, 1}} // A licence often comes first.
)

// Check returns nil, or a corpus.Rejected refusal that names the signals. It samples the start, the middle and
// the end, so a note that quotes a log stays. Only formats that can hold anything at all are judged.
func Check(format extract.Format, e *corpus.Extraction) error {
	var suspects []noise
	switch format.Type {
	case extract.PlainText, extract.Log, extract.JSONLines:
		suspects = inText
	case extract.JavaScript, extract.CSS:
		suspects = inScripts
	}
	for _, suspect := range suspects {
		if signals := suspect.foundIn(e.Text); signals != "" {
			return corpus.Refuse(corpus.Rejected,
				"looks like %s (%s); to index it anyway, run `garage source set SOURCE --quality-gate=false`", suspect.name, signals)
		}
	}
	return nil
}

func (n noise) foundIn(text []byte) (signals string) {
	clean := 0
	for _, sample := range [...]func([]byte) []byte{firstLines, middleLines, lastLines} {
		if found := n.signals(sample(text)); found != "" {
			signals = found
		} else if clean++; clean > n.spared {
			return ""
		}
	}
	return signals
}

func firstLines(text []byte) []byte {
	text = text[:min(len(text), sampleBytes)]
	end, count := 0, 0
	for line := range bytes.Lines(text) {
		end += len(line)
		if len(line) > 1 {
			count++
		}
		if count == sampleLines {
			break
		}
	}
	return text[:end]
}

func middleLines(text []byte) []byte {
	return firstLines(text[len(text)/2-len(lastLines(text[:len(text)/2]))/2:])
}

func lastLines(text []byte) []byte {
	text = text[max(0, len(text)-sampleBytes):]
	start := len(text)
	for count := 0; count < sampleLines && start > 0; {
		end := start
		if start = bytes.LastIndexByte(text[:end-1], '\n') + 1; end-start > 1 {
			count++
		}
	}
	return text[start:]
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
