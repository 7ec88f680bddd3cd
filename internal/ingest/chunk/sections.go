package chunk

import (
	"iter"
	"strings"

	"garage/internal/corpus"
)

const (
	pathSeparator   = " › "
	maxContextBytes = 400
)

// sections yields the spans between headings and places, each with its heading path and its place.
// A few words that only lead up to a deeper heading stay with it.
func sections(e *corpus.Extraction, size int) iter.Seq[corpus.Chunk] {
	return func(yield func(corpus.Chunk) bool) {
		headings, places := e.Headings, e.Places
		var path []corpus.Heading
		var section corpus.Chunk
		for {
			section.End = len(e.Text)
			if len(headings) > 0 {
				section.End = min(section.End, headings[0].Offset)
			}
			atPlace := len(places) > 0 && places[0].Offset <= section.End
			if atPlace {
				section.End = places[0].Offset
			}
			section.End = max(section.End, section.Start)
			atHeading := !atPlace && len(headings) > 0
			leadsIn := atHeading && (len(path) == 0 || path[len(path)-1].Level < headings[0].Level) &&
				countRunes(e.Text[section.Start:section.End]) < size/5
			if !leadsIn && section.End > section.Start {
				section.Context = joinPath(path)
				if !yield(section) {
					return
				}
				section.Start = section.End
			}
			switch {
			case atPlace:
				section.Place, places = places[0].Label, places[1:]
			case atHeading:
				path, headings = descend(path, headings[0]), headings[1:]
			default:
				return
			}
		}
	}
}

func descend(path []corpus.Heading, heading corpus.Heading) []corpus.Heading {
	for len(path) > 0 && path[len(path)-1].Level >= heading.Level {
		path = path[:len(path)-1]
	}
	return append(path, heading)
}

// joinPath gives up the outermost headings first when the path is too long.
func joinPath(path []corpus.Heading) string {
	if len(path) == 0 {
		return ""
	}
	joined := path[len(path)-1].Text
	if len(joined) > maxContextBytes {
		return strings.ToValidUTF8(joined[:maxContextBytes], "")
	}
	for i := len(path) - 2; i >= 0 && len(path[i].Text)+len(pathSeparator)+len(joined) <= maxContextBytes; i-- {
		joined = path[i].Text + pathSeparator + joined
	}
	return joined
}
