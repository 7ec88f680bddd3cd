package extract

import (
	"fmt"
	"hash/fnv"
	"slices"
	"sync"

	"garage/extract/apple"
	"garage/extract/cards"
	"garage/extract/flat"
	"garage/extract/html"
	"garage/extract/legacy"
	"garage/extract/notebook"
	"garage/extract/office"
	"garage/extract/pdf"
	"garage/extract/picture"
	"garage/extract/rtf"
	"garage/extract/table"
	"garage/extract/text"
	"garage/internal/corpus"
)

func extractors() []corpus.Extractor {
	type types = []corpus.MediaType
	return slices.Concat([]corpus.Extractor{
		{Name: "plain", Version: 1, Parse: text.Plain, Types: types{PlainText, reStructuredText}},
		{Name: "verbatim", Version: 1, Parse: text.Verbatim, Types: types{Log, JSONLines, bibTeX}},
		{Name: "subtitles", Version: 1, Parse: text.Subtitles, Types: types{subRip, webVTT}},
		{Name: "substation", Version: 1, Parse: text.SubStation, Types: types{subStation}},
		{Name: "vcard", Version: 1, Parse: cards.Contacts(Options{}.decodeEmbedded), Types: types{vCard}},
		{Name: "icalendar", Version: 1, Parse: cards.Calendar(Options{}.decodeEmbedded), Types: types{iCalendar}},
		{Name: "notebook", Version: 1, Parse: notebook.Read, Types: types{notebookFile}},
		{Name: "flat", Version: 1, Parse: flat.Read, Types: types{wordXML, excelXML, flatODF}},
		{Name: "mhtml", Version: 1, Read: html.ReadMHTML, Types: types{mhtml}},
		{Name: "markdown", Version: 1, Parse: text.Markdown, Types: typesOf(Markdown)},
		{Name: "asciidoc", Version: 1, Parse: text.Asciidoc, Types: types{asciiDoc}},
		{Name: "org", Version: 1, Parse: text.Org, Types: types{orgMode}},
		{Name: "tex", Version: 1, Parse: text.TeX, Types: types{teX}},
		{Name: "xml", Version: 1, Parse: text.XML, Types: types{xmlFile, svg}},
		{Name: "code", Version: 1, Parse: text.Code, Types: typesOf(Code)},
		{Name: "html", Version: 1, Parse: html.Read, Types: typesOf(HTML)},
		{Name: "table", Version: 1, Parse: table.Read, Types: typesOf(Table)},
	}, pdf.Extractors(), office.Extractors(), legacy.Extractors(), rtf.Extractors(), apple.Extractors(), picture.Extractors())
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

var registry = sync.OnceValue(func() map[corpus.MediaType]corpus.Extractor {
	byType := map[corpus.MediaType]corpus.Extractor{}
	for _, e := range extractors() {
		for _, mediaType := range e.Types {
			byType[mediaType] = e
		}
	}
	return byType
})

func extractorFor(mediaType corpus.MediaType) (corpus.Extractor, bool) {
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
		byType[mediaType] = fmt.Sprintf("%s:%d", e.Name, e.Version)
	}
	return byType
})

var unreadRevision = sync.OnceValue(func() string { return fingerprint(formats, extractors()) })

func fingerprint(rows []row, readers []corpus.Extractor) string {
	hash := fnv.New32a()
	_, _ = fmt.Fprint(hash, rows, remedies())
	for _, e := range readers {
		_, _ = fmt.Fprint(hash, e.Types)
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

// NeedsWorker reports whether the media type's extractor parses a binary format, and so must run in a worker process.
func NeedsWorker(mediaType corpus.MediaType) bool { return registry()[mediaType].Read != nil }
