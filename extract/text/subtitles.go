package text

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"sync"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

var (
	cueTiming = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*[\d:.,]+\s*-->\s*\d`) })
	cueVoice  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<v(?:\.[^\s>]*)?\s+([^>]*)>`) })
	cueTag    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\{\\[^}]*\\?p[1-9]\}[^{]*|\{\\[^}]*\}|</?[A-Za-z][^<>]*>|<[\d:.]+>`)
	})
)

// Subtitles reads SubRip and WebVTT as running speech, so that a phrase is found across cues.
func Subtitles(text []byte) *corpus.Extraction {
	var s speech
	var held []byte // the line before, which is a cue's number or name if a timing follows
	var startsBlock, inSettings bool
	afterBlank, isWebVTT := true, bytes.HasPrefix(text, []byte("WEBVTT"))
	for offset, line := range lines(text, 0) {
		if bytes.Contains(line, []byte("-->")) && cueTiming().Match(line) {
			if isName := isWebVTT && startsBlock; !isName && len(bytes.Trim(held, "0123456789 ")) > 0 {
				s.say(held)
			}
			held, inSettings, afterBlank = nil, false, false
			continue
		}
		s.say(held)
		held, startsBlock, afterBlank = line, afterBlank, len(line) == 0
		if isWebVTT && startsBlock {
			inSettings = offset == 0 || string(line) == "STYLE" || string(line) == "REGION" || isNote(line)
		}
		if inSettings {
			held = nil
		}
	}
	s.say(held)
	return s.out.Finish(&corpus.Extraction{})
}

func isNote(line []byte) bool {
	return string(line) == "NOTE" || bytes.HasPrefix(line, []byte("NOTE "))
}

// SubStation reads the dialogue of SubStation Alpha. A file without any is kept as it is.
func SubStation(text []byte) *corpus.Extraction {
	var s speech
	e := &corpus.Extraction{}
	breaks := strings.NewReplacer(`\N`, " ", `\n`, " ", `\h`, " ")
	fields := 10
	for _, line := range lines(text, 0) {
		switch name, value, _ := bytes.Cut(line, []byte(":")); string(name) {
		case "Title":
			setField(e, "title", string(value))
		case "Format":
			if bytes.HasSuffix(value, []byte("Text")) {
				fields = bytes.Count(value, []byte(",")) + 1
			}
		case "Dialogue":
			// The text is the last field, and the only one that may hold commas.
			if bytes.Count(value, []byte(",")) >= fields-1 {
				for range fields - 1 {
					_, value, _ = bytes.Cut(value, []byte(","))
				}
			}
			s.say([]byte(breaks.Replace(string(value))))
		}
	}
	if s.out.Finish(e); len(e.Text) == 0 {
		e.Text = text
	}
	return e
}

type speech struct {
	out compose.Writer
	// Rolling captions repeat each line in the next cue, and transcripts name the speaker in every one.
	previous, speaker []byte
}

func (s *speech) say(line []byte) {
	if bytes.ContainsAny(line, "<{") {
		if voice := cueVoice().FindSubmatch(line); voice != nil && !bytes.Equal(voice[1], s.speaker) {
			s.speaker = voice[1]
			s.out.Separate(compose.Paragraph)
			s.out.Words([]byte(html.UnescapeString(string(s.speaker)) + ": "))
		}
		line = cueTag().ReplaceAllLiteral(line, nil)
	}
	if bytes.IndexByte(line, '&') >= 0 {
		line = []byte(html.UnescapeString(string(line)))
	}
	if line = bytes.TrimSpace(line); len(line) > 0 && !bytes.Equal(line, s.previous) {
		s.out.Aside(line, compose.Space)
		s.previous = line
	}
}
