package pdfium

const (
	maxBookmarks    = 20_000
	maxOutlineDepth = 6
)

// Bookmark is an entry of the outline.
type Bookmark struct {
	Title string
	// Level starts at 1.
	Level int
	// Y is the height on the page that it points to, or zero.
	Y float64
}

// Bookmarks returns the outline by page index.
func (d *Document) Bookmarks() map[int][]Bookmark {
	byPage, seen := map[int][]Bookmark{}, map[word]bool{}
	var visit func(parent word, level int)
	visit = func(parent word, level int) {
		entry := d.call("FPDFBookmark_GetFirstChild", d.handle, parent)
		for entry != 0 && !seen[entry] && len(seen) < maxBookmarks {
			seen[entry] = true
			if target := d.call("FPDFBookmark_GetDest", d.handle, entry); target != 0 {
				page := d.number("FPDFDest_GetDestPageIndex", d.handle, target)
				byPage[page] = append(byPage[page], Bookmark{d.text("FPDFBookmark_GetTitle", entry), level, d.heightOf(target)})
			}
			if level < maxOutlineDepth {
				visit(entry, level+1)
			}
			entry = d.call("FPDFBookmark_GetNextSibling", d.handle, entry)
		}
	}
	visit(0, 1)
	return byPage
}

func (d *Document) heightOf(target word) float64 {
	// The results are three flags, then x, y and the zoom.
	if d.call("FPDFDest_GetLocationInPage", target, d.out, d.out+4, d.out+8, d.out+12, d.out+16, d.out+20) == 0 || d.outWord(1) == 0 {
		return 0
	}
	return d.outFloat(4)
}
