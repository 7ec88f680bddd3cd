package extract

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"garage/extract/internal/media"
	"garage/extract/picture"
	"garage/internal/corpus"
)

func zipOf(t *testing.T, names ...string) string {
	t.Helper()
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, name := range names {
		if _, err := archive.Create(name); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return buffer.String()
}

// wide returns Latin-1 text as UTF-16 with a byte-order mark.
func wide(text string) string {
	encoded := []byte("\xff\xfe")
	for _, r := range text {
		encoded = append(encoded, byte(r), 0)
	}
	return string(encoded)
}

func TestIdentify(t *testing.T) {
	archive, word := zipOf(t, "a.txt"), zipOf(t, "[Content_Types].xml", "word/document.xml")
	jar := zipOf(t, "META-INF/MANIFEST.MF")
	ole := "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + strings.Repeat("\x00", 600)
	workbook := `<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet><Table>`
	mail := "From: a@example.org\nTo: b@example.org\nSubject: hello\n\nHi\n"
	for _, c := range []struct {
		name, head string
		want       corpus.MediaType
	}{
		{"dir.md/NOTES.TXT", "a,b\n1,2\n", PlainText},
		{"guide.rst.txt", "Guide\n=====\n", PlainText},
		{"CMakeLists.txt", "project(x)", "text/x-cmake"},
		{"MAKEFILE", "all:", "text/x-makefile"},
		{"app.js.map", "{}", "application/x-source-map"},
		{"page.md", "<html><body>", "text/markdown"},
		{"stray.go", "package a\x00\n// and some more", "text/x-go"},
		{"wide.csv", "\xff\xfea\x00,\x00b\x00", "text/csv"},
		{"script", "#!/bin/sh\necho hi\n", "text/x-shellscript"},
		{"empty", "", PlainText},
		{"about-pdf", "Such files start with %PDF-1.4 and go on.", PlainText},
		{"bell", "one control character \a in a line of text", PlainText},
		{"feed", `<?xml version="1.0"?><rss version="2.0"></rss>`, "text/xml"},
		{"blob.dat", "\x01\x02\x03\x04\x05\x06\x00\x80", Binary},
		{"01:2,S", mail, message},
		{"Inbox", "From a@example.org Mon Jan  1 00:00:00 2024\n" + mail, mailbox},
		{"odd.eml", "X-Odd: 1\n\nHi", message},
		{"report.txt", "%PDF-1.7\n", "application/pdf"},
		{"late.pdf", "HTTP/1.1 200 OK\n\n%PDF-1.7\n", "application/pdf"},
		{"damaged.pdf", "\x01\x02\x03\x04\x05\x06\x00\x80", "application/pdf"},
		{"saved.txt", "<!DOCTYPE html><p>Hi", "text/html"},
		{"export.xls", "<html><table><tr><td>1", "text/html"},
		{"letter.doc", `{\rtf1\ansi Hi}`, "text/rtf"},
		{"letter.doc", word, media.DOCX},
		{"locked.docx", ole + wide("EncryptionInfo"), media.DOCX},
		{"renamed.docx", ole, media.OLE},
		{"clip.ts", strings.Repeat("G\x40\x11\x10"+strings.Repeat("\x00", 184), 4), transportStream},
		{"files.txt", archive, ZIP},
		{"files.zip", jar, ZIP},
		{"letter", word, media.DOCX},
		{"letter.docx", archive, media.DOCX},
		{"library", jar, "application/java-archive"},
		{"book.epub", jar, "application/epub+zip"},
		{"letter.zip", word, media.DOCX},
		{"LETTER.DOCX", word, media.DOCX},
		{"slides.zip", zipOf(t, "ppt/talk.txt"), ZIP},
		{"old", ole, media.OLE},
		{"old.pdf", ole, media.OLE},
		{"old.dot", ole, "application/msword"},
		{"graph.dot", "digraph { a -> b }", PlainText},
		{"messages.pot", "msgid \"Open\"\nmsgstr \"\"\n", PlainText},
		{"notes.rtf", "only words", PlainText},
		{"page.rtf", "<html><p>Hi", webPage},
		{"export.xls", "Report\n\nName\tSum\nAnn\t1\n", csv},
		{"export.xls", wide("Report\nName\tSum\n"), csv},
		{"export.xls", wide("<html><table>"), webPage},
		{"export.xls", "\uFEFF<meta charset=utf-8><table>", webPage},
		{"export.xls", workbook, excelXML},
		{"export.xml", workbook, excelXML},
		{"export.xml", "<notes><!-- a -->" + workbook, xmlFile},
		{"letter.doc", `<?xml version="1.0"?><?mso-application progid="Word.Document"?><w:wordDocument>`, wordXML},
		{"wiki.doc", "Date: today\nMIME-Version: 1.0\nContent-Type: multipart/related;\n boundary=a\n\n", mhtml},
		{"late.pdf", strings.Repeat("<b>Warning</b>\n", 100) + "%PDF-1.7\n", media.PDF},
		{"download", "<b>Warning</b>\n%PDF-1.7\n%abcd\n1 0 obj\n", media.PDF},
		{"saved", "bplist00\xd1\x01\x02_\x10\x0fWebMainResource\x00\x01\x02\x03", media.WebArchive},
		{"analysis", `{"cells": [{"cell_type": "code"}]}`, notebookFile},
		{"photo", "\x00\x00\x00\x18ftypmif1\x00\x00\x00\x00mif1heic", picture.HEIC},
		{"talk.key", archive, media.Keynote},
		{"master.key", "0123456789abcdef0123456789abcdef", keyFile},
	} {
		got := Identify(c.name, []byte(c.head))
		if got.Type != c.want || got != FormatOf(got.Type) {
			t.Errorf("Identify(%q, %.20q) = %+v, want %+v", c.name, c.head, got, FormatOf(c.want))
		}
	}
}

func TestRTFWithRawBytesIsRTFWhateverItsName(t *testing.T) {
	for _, raw := range []string{strings.Repeat("\x00\x01\x02\xff", 200), "%PDF-1.7\n1 0 obj\n\x00", zipOf(t, "word/document.xml")} {
		for _, lead := range []string{"", "\r\n", "\uFEFF"} {
			head := fmt.Sprintf(`%s{\rtf1\ansi Hi{\*\objdata\bin%d %s}}`, lead, len(raw), raw)
			for _, name := range strings.Fields("a.rtf A.RTF a a.dat a.doc a.docx a.xls a.txt a.csv a.html a.pdf a.png a.zip a.wps") {
				if got := Identify(name, []byte(head)); got.Type != media.RTF {
					t.Errorf("Identify(%q, %.50q) is %s", name, head, got.Type)
				}
			}
		}
	}
}

func TestSettle(t *testing.T) {
	for members, want := range map[string]corpus.MediaType{
		"media/a.png word/document.xml [Content_Types].xml": media.DOCX,
		"xl/workbook.xml [Content_Types].xml":               media.XLSX,
		"xl/workbook.bin [Content_Types].xml":               xlsb,
		"Data/a.png Index/Document.iwa":                     media.IWork,
		"Talk.key/ Talk.key/Index.zip __MACOSX/._Talk.key":  media.Keynote,
		"Talk.key/Index.zip notes.txt":                      ZIP,
		"server.key":                                        ZIP,
		"word/document.xml":                                 ZIP,
		"copy/word/document.xml copy/[Content_Types].xml":   ZIP,
	} {
		if got := Settle(FormatOf(ZIP), corpus.BlobOf([]byte(zipOf(t, strings.Fields(members)...)))); got.Type != want {
			t.Errorf("a ZIP file of %s is %s, want %s", members, got.Type, want)
		}
	}
}

func TestIsBundle(t *testing.T) {
	for name, want := range map[string]bool{"a/Talk.KEY": true, "a.rtfd": true, "pages": false, "a.pages/Data": false, "a.docx": false} {
		if IsBundle(name) != want {
			t.Errorf("IsBundle(%q) = %v", name, !want)
		}
	}
}

func TestRemediesAreForUnreadFormats(t *testing.T) {
	for mediaType := range remedies() {
		if _, listed := index().byType[mediaType]; !listed || Reads(mediaType) {
			t.Errorf("%s has a remedy, but is read or is not in the table", mediaType)
		}
	}
}

func TestNeedsOpening(t *testing.T) {
	for want, names := range map[bool]string{
		true:  "a.txt a.zip a.xls a.key a.svg id_rsa.pub environment.md unknown.ending README",
		false: "a.MP4 a.mp3 a.iso a.jar id_ed25519 .env .env.local prod.env prod.env~ prod.env.bak id_rsa.old env.production vault.kdbx",
	} {
		for name := range strings.FieldsSeq(names) {
			if NeedsOpening(name) != want {
				t.Errorf("NeedsOpening(%q) = %v", name, !want)
			}
		}
	}
}

func TestClassFollowsFamily(t *testing.T) {
	for name, want := range map[string]corpus.Class{"a.yml": corpus.Code, "a.eml": corpus.Communication, "a.csv": corpus.Document} {
		if format, _ := ByName(name); format.Class != want {
			t.Errorf("%s has class %v, want %v", name, format.Class, want)
		}
	}
}

func TestTypesFor(t *testing.T) {
	all := []corpus.MediaType{"text/markdown", "text/x-go", "text/x-makefile", "image/png", "image/jxl", "application/pdf"}
	for word, want := range map[string][]corpus.MediaType{
		"MD": all[:1], ".go": all[1:2], "code": all[1:3], "makefile": all[2:3], "image": all[3:5], "image/*": all[3:5],
		"application/pdf": all[5:], "nonsense": nil, "": nil,
	} {
		matches := TypesFor(word)
		if got := slices.DeleteFunc(slices.Clone(all), func(t corpus.MediaType) bool { return !matches(t) }); !slices.Equal(got, want) {
			t.Errorf("type:%s matches %v, want %v", word, got, want)
		}
	}
}

func TestTableAndRegistryAgree(t *testing.T) {
	seen := map[string]bool{}
	for _, r := range formats {
		for _, key := range append(strings.Fields(r.names), string(r.mediaType)) {
			if seen[key] || key != strings.ToLower(key) {
				t.Errorf("%q is repeated or not in lower case", key)
			}
			seen[key] = true
		}
		if _, readable := extractorFor(r.mediaType); !readable && r.family == Text {
			t.Errorf("nothing reads %s", r.mediaType)
		}
	}
	for _, e := range extractors() {
		for _, mediaType := range e.Types {
			if owner, _ := extractorFor(mediaType); !seen[string(mediaType)] || owner.Name != e.Name {
				t.Errorf("%s of extractor %s is not in the table, or has two extractors", mediaType, e.Name)
			}
		}
	}
}

func TestRevision(t *testing.T) {
	if got := Revision("text/markdown"); !strings.HasPrefix(got, "markdown:") {
		t.Errorf("Markdown has revision %q", got)
	}
	unread := Revision("video/mp4")
	if unread != fingerprint(formats, extractors()) {
		t.Errorf("revision %q is not stable", unread)
	}
	if unread == fingerprint(formats[1:], extractors()) || unread == fingerprint(formats, extractors()[1:]) {
		t.Error("the revision of unread types ignores a format or an extractor")
	}
}
