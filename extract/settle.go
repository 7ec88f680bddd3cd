package extract

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"

	"garage/extract/internal/media"
	"garage/internal/corpus"
)

const contentTypes = "[Content_Types].xml"

// startsPackage reports whether a ZIP file's head has the member that declares a document format.
func startsPackage(head []byte) bool {
	const firstName = 30
	return containsAny(head, contentTypes) || len(head) > firstName && bytes.HasPrefix(head[firstName:], []byte("mimetype"))
}

// Settle tells a ZIP archive from a document without its ending, by the list of members at the file's end,
// which Identify does not see. Any other format, and a ZIP file that cannot be listed, stays what it is.
func Settle(format Format, blob corpus.Blob) Format {
	if format.Type != ZIP {
		return format
	}
	archive, err := zip.NewReader(blob.Reader(), blob.Size())
	if err != nil {
		return format
	}
	var names []string
	for _, member := range archive.File {
		if !strings.HasPrefix(member.Name, "__MACOSX/") {
			names = append(names, member.Name)
		}
	}
	isOffice := slices.Contains(names, contentTypes)
	for _, name := range names {
		switch {
		case isOffice && strings.HasPrefix(name, "word/"):
			return FormatOf(media.DOCX)
		case isOffice && name == "xl/workbook.xml":
			return FormatOf(media.XLSX)
		case isOffice && name == "xl/workbook.bin":
			return FormatOf(xlsb)
		case isOffice && name == "ppt/presentation.xml":
			return FormatOf(media.PPTX)
		case name == "META-INF/container.xml" && slices.Contains(names, "mimetype"):
			return FormatOf(media.EPUB)
		case name == "Index/Document.iwa", name == "index.apxl", name == "buildVersionHistory.plist":
			return FormatOf(media.IWork)
		}
	}
	// Mail and browsers zip a bundle to send it. The EPUB reader alone needs its files at the top.
	if folder := soleFolder(names); IsBundle(folder) && !strings.HasSuffix(strings.ToLower(folder), ".epub") {
		format, _ = ByName(folder)
	}
	return format
}

// soleFolder returns the folder that holds every member, or "".
func soleFolder(names []string) (folder string) {
	for i, name := range names {
		top, _, inFolder := strings.Cut(name, "/")
		if !inFolder || i > 0 && top != folder {
			return ""
		}
		folder = top
	}
	return folder
}
