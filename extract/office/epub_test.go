package office_test

import (
	"fmt"
	"testing"

	"garage/extract/extracttest"
	"garage/internal/corpus"
)

func book(encrypted string) parts {
	return parts{
		"META-INF/container.xml", `<container><rootfile full-path="O/book.opf"/></container>`,
		"META-INF/encryption.xml", `<encryption><enc:CipherReference URI="` + encrypted + `"/></encryption>`,
		"O/book.opf", `<package><dc:title>Tides</dc:title><dc:creator>A</dc:creator><dc:creator>B</dc:creator><dc:date>1999</dc:date>
			<item id="a" href="a.xhtml"/><item id="z" href="t/z%20z.xhtml"/><spine><itemref idref="z"/><itemref idref="a"/></spine></package>`,
		"O/a.xhtml", `<html><body><h2>Ebb</h2><p>Last</p></body></html>`,
		"O/t/z z.xhtml", `<html><head><title>Tides</title></head><body><h1>Flood</h1><p>Caf&eacute;<img src="../p.png"/></p></body></html>`,
		"O/p.png", picture(300, 200),
	}
}

func TestBookFollowsItsSpine(t *testing.T) {
	e, err := extracttest.Extract(t, "a.epub", book("O/font.otf").zip(), ocrWidth)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "text", string(e.Text), "Flood\n\nCafé\n\nwidth 300\n\nEbb\n\nLast")
	equal(t, "outline", outline(t, e), []string{"1 Flood", "2 Ebb"})
	equal(t, "metadata", fmt.Sprint(e.Title, e.Authors, e.Date.Year()), "Tides[A B] 1999")
}

func TestBookWithDRM(t *testing.T) {
	wantRefusal(t, "a.epub", book("O/t/z%20z.xhtml").zip(), corpus.Encrypted, "DRM")
}
