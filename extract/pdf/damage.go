package pdf

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"sync"

	"garage/extract/pdf/internal/pdfium"
	"garage/internal/corpus"
)

// damage is what to call a file that proves faulty.
type damage string

const (
	truncated damage = "truncated"
	damaged   damage = "damaged"
)

const (
	tailBytes = 1024
	// maxSalvageBytes bounds the start of a file that is searched for pages when its end is lost.
	maxSalvageBytes = 64 << 20
)

func describeDamage(blob corpus.Blob) (damage, error) {
	tail, err := io.ReadAll(io.NewSectionReader(blob.Reader(), max(blob.Size()-tailBytes, 0), tailBytes))
	if bytes.Contains(tail, []byte("%%EOF")) {
		return damaged, err
	}
	return truncated, err
}

// salvage opens what is left of a file that has lost its trailer or its page tree.
func salvage(blob corpus.Blob) (*pdfium.Document, error) {
	head, err := blob.Head(maxSalvageBytes)
	if err != nil {
		return nil, err
	}
	pages := survivingPages(head)
	if pages == nil {
		return nil, pdfium.ErrFormat
	}
	return pdfium.Open(corpus.BlobOf(slices.Concat(head, newEnding(pages))).Reader())
}

var pageType = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^/Type\s*/Page[\s/>]`) })

var objectStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d{1,7})\s+(\d{1,5})\s*$`) })

// survivingPages returns references to the page objects that stand uncompressed in a file, in its order.
func survivingPages(data []byte) [][]byte {
	const reach = 32
	var pages [][]byte
	seen := map[string]bool{}
	for object := range bytes.SplitSeq(data, []byte("endobj")) {
		before, body, _ := bytes.Cut(object, []byte("obj"))
		number := objectStart().FindSubmatch(before[max(len(before)-reach, 0):])
		if number != nil && !seen[string(number[1])] && isPage(body) {
			seen[string(number[1])] = true
			pages = append(pages, fmt.Appendf(nil, "%s %s R", number[1], number[2]))
		}
	}
	return pages
}

func isPage(body []byte) bool {
	for {
		at := bytes.Index(body, []byte("/Type"))
		if at < 0 || pageType().Match(body[at:]) {
			return at >= 0
		}
		body = body[at+1:]
	}
}

// newEnding gives pages the tree and the trailer that PDFium needs. It finds the objects by itself.
func newEnding(pages [][]byte) []byte {
	const catalog, tree = 4_000_000, 4_000_001 // above the numbers in use, and below PDFium's limit
	return fmt.Appendf(nil, "\n)>>\nendstream\nendobj\n%[1]d 0 obj<</Type/Catalog/Pages %[2]d 0 R>>endobj\n"+
		"%[2]d 0 obj<</Type/Pages/Count %[3]d/Kids[%[4]s]>>endobj\ntrailer<</Root %[1]d 0 R>>\n",
		catalog, tree, len(pages), bytes.Join(pages, []byte(" ")))
}
