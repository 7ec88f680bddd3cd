package apple

import (
	"cmp"
	"encoding/binary"
	"slices"

	"garage/extract/internal/compose"
	"garage/extract/internal/grid"
	"garage/internal/corpus"
)

// table is what a table's cells refer to by key.
type table struct {
	name               string
	strings, richTexts map[uint32]string
	comments           map[uint32]message
	// menus has the choices of each format that is a pop-up menu.
	menus map[uint32][]string
}

func (r *iwaReader) table(model message) {
	const dataStore, name, showsName = 4, 8, 22
	const tileStorage, stringList, richTextList, commentList = 3, 4, 17, 19
	const plain, richText, comment, richStorage = 3, 9, 10, 1
	const tiles, tileSize, tileNumber, tileContent, rows, rowIndex = 1, 2, 1, 2, 5, 1
	store := model.at(dataStore)
	t := table{
		name:    model.text(name),
		strings: dataList(r, store.at(stringList), func(entry message) string { return entry.text(plain) }),
		richTexts: dataList(r, store.at(richTextList), func(entry message) string {
			return r.plainText(r.take(entry.at(richText)).at(richStorage))
		}),
		comments: dataList(r, store.at(commentList), func(entry message) message { return entry.at(comment) }),
		menus:    r.menus(store),
	}
	if model.number(showsName) != 0 {
		r.out.paragraph(t.name, 2)
	}
	r.out.Separate(compose.Paragraph)
	rowsPerTile := cmp.Or(store.at(tileStorage).number(tileSize), 256)
	byNumber := func(a, b message) int { return cmp.Compare(a.number(tileNumber), b.number(tileNumber)) }
	byIndex := func(a, b message) int { return cmp.Compare(a.number(rowIndex), b.number(rowIndex)) }
	for _, tile := range slices.SortedStableFunc(store.at(tileStorage).all(tiles), byNumber) {
		r.out.alive()
		for _, row := range slices.SortedStableFunc(r.take(tile.at(tileContent)).all(rows), byIndex) {
			if r.out.stopped() {
				return
			}
			r.row(t, row, tile.number(tileNumber)*rowsPerTile+row.number(rowIndex))
		}
	}
}

// menus serves the older cell storage, in which a pop-up menu's cell holds only the number of its choice.
func (r *iwaReader) menus(store message) map[uint32][]string {
	const formatList, menuList, format, menuKey, menu, items, text, words = 11, 16, 6, 39, 4, 2, 5, 1
	byKey := dataList(r, store.at(menuList), func(entry message) (choices []string) {
		for item := range r.take(entry.at(menu)).all(items) {
			choices = append(choices, item.at(text).text(words))
		}
		return choices
	})
	return dataList(r, store.at(formatList), func(entry message) []string { return byKey[uint32(entry.at(format).number(menuKey))] })
}

// dataList reads a list of values by key. A long one is kept in segments.
func dataList[V any](r *iwaReader, reference message, valueOf func(entry message) V) map[uint32]V {
	const entries, segments, key = 3, 4, 1
	parts := []message{r.take(reference).message}
	for segment := range parts[0].all(segments) {
		parts = append(parts, r.take(segment).message)
	}
	values := map[uint32]V{}
	for _, part := range parts {
		for entry := range part.all(entries) {
			values[uint32(entry.number(key))] = valueOf(entry)
		}
	}
	return values
}

// row reads a buffer of cells, by a list of each column's offset in it.
func (r *iwaReader) row(t table, row message, index uint64) {
	const oldBuffer, oldOffsets, buffer, offsets, hasWideOffsets = 3, 4, 6, 7, 8
	const noCell = 0xFFFF
	stored, starts, unit := row.at(buffer), row.at(offsets), 1
	if stored == nil {
		stored, starts = row.at(oldBuffer), row.at(oldOffsets)
	} else if row.number(hasWideOffsets) != 0 {
		unit = 4
	}
	var cells []string
	for column, size := 0, 0; 2*column+2 <= len(starts) && size <= corpus.MaxTextBytes; column++ {
		start := int(binary.LittleEndian.Uint16(starts[2*column:]))
		if start == noCell || start*unit >= len(stored) {
			continue
		}
		c := parseCell(stored[start*unit:])
		cells = append(append(cells, make([]string, column-len(cells))...), c.shown(t))
		size += len(cells[column])
		if comment, ok := t.comments[c.comment]; ok {
			r.thread(comment, grid.CellName(t.name, int(index), column))
		}
	}
	r.out.Row(cells)
}
