package legacy

import (
	"strings"

	"garage/extract/internal/ole"
	"garage/internal/corpus"
)

// relative is a format that shares its container or its names with those that are read.
type relative struct{ sign, label, exportAs string }

// byStream knows compound files by a stream that they have.
var byStream = [...]relative{
	{"__properties_version1.0", "Outlook message", "EML"},
	{"VisioDocument", "Visio", "PDF"},
	{"Quill", "Publisher", "PDF"},
	{"Props", "Project", "PDF"},
	{"PerfectOffice_MAIN", "WordPerfect", "DOCX"},
	{"NativeContent_MAIN", "Quattro Pro", "XLSX"},
	{"MatOST", "Works", "DOCX"},
	{"WksSSWorkBook", "Works", "XLSX"},
	{"StarWriterDocument", "StarOffice", "ODT"},
	{"StarCalcDocument", "StarOffice", "ODS"},
	{"HwpSummaryInformation", "Hangul", "DOCX"},
	{"PP40", "PowerPoint 4", "PPTX"},
	{"Catalog", "Windows thumbnail cache", ""},
}

// bySignature knows the files from before the compound file.
var bySignature = [...]relative{
	{"\xDB\xA5", "Word 2", "DOCX"},
	{"\x9B\xA5", "Word 1", "DOCX"},
	{"\x31\xBE", "Word for DOS or Write", "DOCX"},
	{"\xFE\x37", "Word 4 or 5 for Macintosh", "DOCX"},
	{"\xFFWPC", "WordPerfect", "DOCX"},
	{"\x09\x00", "Excel 2", "XLSX"},
	{"\x09\x02", "Excel 3", "XLSX"},
	{"\x09\x04", "Excel 4", "XLSX"},
	{"\x09\x08", "Excel worksheet without a container", "XLSX"},
}

func (r relative) refuse() error {
	if r.exportAs == "" {
		return corpus.Refuse(corpus.Unsupported, "Garage does not read this format (%s)", r.label)
	}
	return corpus.Refuse(corpus.Unsupported, "Garage does not read this format (%s); save it as %s", r.label, r.exportAs)
}

func refuseOther(file *ole.File) error {
	for _, r := range byStream {
		if file.Has(r.sign) {
			return r.refuse()
		}
	}
	return relative{label: "a compound file that is not from Word, Excel or PowerPoint"}.refuse()
}

func refuseBare(head string) error {
	for _, r := range bySignature {
		if strings.HasPrefix(head, r.sign) {
			return r.refuse()
		}
	}
	return corpus.Refuse(corpus.Failed, "damaged, or not what its name says: it does not start as an Office 97-2003 file does")
}
