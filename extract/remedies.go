package extract

import (
	"sync"

	"garage/internal/corpus"
)

// remedies say how to turn a format that nothing reads into one that is read.
var remedies = sync.OnceValue(func() map[corpus.MediaType]string {
	const throughLibreOffice = "open it in LibreOffice and save it as DOCX or PDF"
	return map[corpus.MediaType]string{
		"application/vnd.ms-outlook-pst":            "export its folders as mbox, with `readpst` or by importing them into Thunderbird or Apple Mail",
		"application/vnd.wordperfect":               throughLibreOffice,
		"application/vnd.ms-works":                  throughLibreOffice,
		"application/vnd.ms-publisher":              "export it as PDF from Publisher or LibreOffice Draw",
		"application/vnd.ms-visio.drawing.main+xml": "export it as PDF from Visio or LibreOffice Draw",
		"application/x-indesign":                    "export it as PDF from InDesign",
		"application/onenote":                       "export it from OneNote as PDF or DOCX",
		"application/x-mobipocket-ebook":            "convert it to EPUB with Calibre",
		"image/vnd.djvu":                            "save its text with `djvutxt`, or convert it with `ddjvu -format=pdf`",
		"application/oxps":                          "print it to PDF, or convert it with `xpstopdf`",
		"application/postscript":                    "convert it to PDF with `ps2pdf`",
		"application/vnd.rar":                       "unpack it, or pack its files as ZIP or 7z",
		"application/x-disk-image":                  "mount it and add its folder as a source",
		"application/x-msaccess":                    "export its tables from Access as XLSX or CSV",
		xlsb:                                        "save it as XLSX in Excel or LibreOffice",
	}
})

func refuseUnread(format Format) error {
	reason := "Garage does not read this format (" + format.Label + ")"
	if remedy, ok := remedies()[format.Type]; ok {
		reason += "; " + remedy
	}
	return corpus.Refuse(corpus.Unsupported, "%s", reason)
}
