package extract

import "garage/internal/corpus"

// Format is a kind of file, whether or not anything reads it.
type Format struct {
	Type   corpus.MediaType
	Family Family
	Class  corpus.Class
	// Label names the format in a reason, such as "PDF".
	Label string

	storage storage
}

// The media types that other code tells apart.
const (
	PlainText  corpus.MediaType = "text/plain"
	Log        corpus.MediaType = "text/x-log"
	JSONLines  corpus.MediaType = "application/x-ndjson"
	JavaScript corpus.MediaType = "text/javascript"
	CSS        corpus.MediaType = "text/css"
	ZIP        corpus.MediaType = "application/zip"
	Tar        corpus.MediaType = "application/x-tar"
	Gzip       corpus.MediaType = "application/gzip"
	Bzip2      corpus.MediaType = "application/x-bzip2"
	XZ         corpus.MediaType = "application/x-xz"
	Zstd       corpus.MediaType = "application/zstd"
	SevenZip   corpus.MediaType = "application/x-7z-compressed"
	// Binary is content that has no known format.
	Binary corpus.MediaType = "application/octet-stream"

	csv              corpus.MediaType = "text/csv"
	javaArchive      corpus.MediaType = "application/java-archive"
	vCard            corpus.MediaType = "text/vcard"
	excelXML         corpus.MediaType = "application/vnd.ms-spreadsheetml"
	flatODF          corpus.MediaType = "application/vnd.oasis.opendocument.flat+xml"
	mhtml            corpus.MediaType = "multipart/related"
	notebookFile     corpus.MediaType = "application/x-ipynb+json"
	webPage          corpus.MediaType = "text/html"
	wordXML          corpus.MediaType = "application/vnd.ms-wordml"
	xlsb             corpus.MediaType = "application/vnd.ms-excel.sheet.binary.macroenabled.12"
	xmlFile          corpus.MediaType = "text/xml"
	keyFile          corpus.MediaType = "application/x-key"
	mailbox          corpus.MediaType = "application/mbox"
	message          corpus.MediaType = "message/rfc822"
	reStructuredText corpus.MediaType = "text/x-rst"
	bibTeX           corpus.MediaType = "text/x-bibtex"
	subRip           corpus.MediaType = "application/x-subrip"
	webVTT           corpus.MediaType = "text/vtt"
	subStation       corpus.MediaType = "text/x-ssa"
	iCalendar        corpus.MediaType = "text/calendar"
	asciiDoc         corpus.MediaType = "text/asciidoc"
	orgMode          corpus.MediaType = "text/org"
	teX              corpus.MediaType = "text/x-tex"
	svg              corpus.MediaType = "image/svg+xml"
	jsonFile         corpus.MediaType = "application/json"
	transportStream  corpus.MediaType = "video/mp2t"
)

// Family groups formats the way people ask for them.
type Family uint8

// The families.
const (
	Other Family = iota
	Text
	Markdown
	HTML
	Code
	Table
	PDF
	Document
	Spreadsheet
	Presentation
	Image
	Audio
	Video
	Archive
	Mail
)

var familyNames = [...]string{
	"other", "text", "markdown", "html", "code", "table", "pdf", "document", "spreadsheet", "presentation",
	"image", "audio", "video", "archive", "mail",
}

func (f Family) String() string { return familyNames[f] }

func (f Family) class() corpus.Class {
	switch f {
	case Code:
		return corpus.Code
	case Mail:
		return corpus.Communication
	default:
		return corpus.Document
	}
}

// storage is what a format's bytes look like, which decides how far its name is believed.
type storage uint8

const (
	// binary formats are often misnamed, so their content has the last word.
	binary storage = iota
	// textual formats keep their name unless the content is plainly something else.
	textual
	// zipped formats are ZIP files that only the name may tell apart.
	zipped
	// opaque formats are not opened until they have an extractor.
	opaque
	// secret formats are never read.
	secret
)
