package extract

import (
	"context"
	"fmt"
	"hash/fnv"
	"sync"

	"garage/extract/html"
	"garage/extract/table"
	"garage/extract/text"
	"garage/internal/corpus"
)

// extractor reads the media types that it lists. Raising its version has their items read again.
type extractor struct {
	name    string
	version int
	read    readFunc
	types   []corpus.MediaType
}

// readFunc returns a corpus.RefusalError for a fault of the content, and any other error unchanged.
type readFunc func(context.Context, corpus.Blob, Options) (*corpus.Extraction, error)

func extractors() []extractor {
	type types = []corpus.MediaType
	return []extractor{
		{"plain", 1, decoded(text.Plain), types{PlainText, "text/x-rst"}},
		{"verbatim", 1, decoded(text.Verbatim), types{
			Log, JSONLines, "text/x-bibtex", "application/x-subrip", "text/vtt", "text/x-ssa", "text/vcard", "text/calendar",
		}},
		{"markdown", 1, decoded(text.Markdown), typesOf(Markdown)},
		{"asciidoc", 1, decoded(text.Asciidoc), types{"text/asciidoc"}},
		{"org", 1, decoded(text.Org), types{"text/org"}},
		{"tex", 1, decoded(text.TeX), types{"text/x-tex"}},
		{"xml", 1, decoded(text.XML), types{"text/xml", "image/svg+xml"}},
		{"code", 1, decoded(text.Code), typesOf(Code)},
		{"html", 1, decoded(html.Read), typesOf(HTML)},
		{"table", 1, decoded(table.Read), typesOf(Table)},
	}
}

func typesOf(family Family) []corpus.MediaType {
	var types []corpus.MediaType
	for _, r := range formats {
		if r.family == family {
			types = append(types, r.mediaType)
		}
	}
	return types
}

var registry = sync.OnceValue(func() map[corpus.MediaType]extractor {
	byType := map[corpus.MediaType]extractor{}
	for _, e := range extractors() {
		for _, mediaType := range e.types {
			byType[mediaType] = e
		}
	}
	return byType
})

func extractorFor(mediaType corpus.MediaType) (extractor, bool) {
	e, ok := registry()[mediaType]
	return e, ok
}

// Revision names what decided the outcome of a media type: "name:version" of its extractor.
// For a type that has none, it changes whenever a format or an extractor is added.
func Revision(mediaType corpus.MediaType) string {
	if revision, ok := revisions()[mediaType]; ok {
		return revision
	}
	return unreadRevision()
}

// revisions spares a rescan one allocation for each file.
var revisions = sync.OnceValue(func() map[corpus.MediaType]string {
	byType := map[corpus.MediaType]string{}
	for mediaType, e := range registry() {
		byType[mediaType] = fmt.Sprintf("%s:%d", e.name, e.version)
	}
	return byType
})

var unreadRevision = sync.OnceValue(func() string { return fingerprint(formats, extractors()) })

func fingerprint(rows []row, readers []extractor) string {
	hash := fnv.New32a()
	_, _ = fmt.Fprint(hash, rows)
	for _, e := range readers {
		_, _ = fmt.Fprint(hash, e.types)
	}
	return fmt.Sprintf("none:%08x", hash.Sum32())
}

// Reads reports whether an extractor reads the media type.
func Reads(mediaType corpus.MediaType) bool {
	_, ok := registry()[mediaType]
	return ok
}

// RegistryRevision changes whenever the Revision of any type does. It is what a container's members depend on.
var RegistryRevision = sync.OnceValue(func() string {
	hash := fnv.New32a()
	_, _ = fmt.Fprint(hash, unreadRevision(), revisions())
	return fmt.Sprintf("all:%08x", hash.Sum32())
})
