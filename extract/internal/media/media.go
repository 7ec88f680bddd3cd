// Package media names the types that both the table of formats and an extractor's package need.
package media

import "garage/internal/corpus"

// The types, spelled as the sniffer does where it knows them.
const (
	DOCX corpus.MediaType = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
	XLSX corpus.MediaType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	PPTX corpus.MediaType = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
	ODT  corpus.MediaType = "application/vnd.oasis.opendocument.text"
	ODS  corpus.MediaType = "application/vnd.oasis.opendocument.spreadsheet"
	ODP  corpus.MediaType = "application/vnd.oasis.opendocument.presentation"
	EPUB corpus.MediaType = "application/epub+zip"

	DOC corpus.MediaType = "application/msword"
	XLS corpus.MediaType = "application/vnd.ms-excel"
	PPT corpus.MediaType = "application/vnd.ms-powerpoint"
	OLE corpus.MediaType = "application/x-ole-storage"
	RTF corpus.MediaType = "text/rtf"
	PDF corpus.MediaType = "application/pdf"

	Pages      corpus.MediaType = "application/vnd.apple.pages"
	Numbers    corpus.MediaType = "application/vnd.apple.numbers"
	Keynote    corpus.MediaType = "application/vnd.apple.keynote"
	IWork      corpus.MediaType = "application/x-iwork"
	RTFD       corpus.MediaType = "application/x-rtfd"
	WebArchive corpus.MediaType = "application/x-webarchive"
)
