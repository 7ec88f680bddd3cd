package legacy_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"garage/extract/extracttest"
	"garage/internal/corpus"
)

var join = slices.Concat[[]byte]

func u16(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint16(data, uint16(v))
	}
	return data
}

func u32(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(v))
	}
	return data
}

func wide(text string) (data []byte) {
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, u16(int(unit))...)
	}
	return data
}

func padded(data []byte, size int) []byte { return join(data, make([]byte, max(size-len(data), 0))) }

type streams map[string][]byte

// file builds a compound file of up to seven streams, each padded so that it needs no mini stream.
func (s streams) file() []byte {
	const sector, end, free = 512, -2, -1
	entry := func(name string, kind byte, sibling, child, start, size int) []byte {
		return join(padded(wide(name), 64), u16(len(wide(name))+2), []byte{kind, 1}, padded(u32(free, sibling, child), 48), u32(start, size, 0))
	}
	table, directory := []int{-3, 2, end}, entry("Root Entry", 5, free, 1, end, 0)
	var contents []byte
	for i, name := range slices.Sorted(maps.Keys(s)) {
		data, sibling := padded(s[name], max(4096, (len(s[name])/sector+1)*sector)), i+2
		if sibling > len(s) {
			sibling = free
		}
		directory = join(directory, entry(name, 2, sibling, free, len(table), len(data)))
		for range len(data) / sector {
			table = append(table, len(table)+1)
		}
		table[len(table)-1], contents = end, join(contents, data)
	}
	header := join(padded([]byte("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), 24), u16(0x3E, 3, 0xFFFE, 9, 6, 0, 0, 0), u32(0, 1, 1, 0, 4096, end, 0, end, 0, 0))
	return join(header, bytes.Repeat(u32(free), 108), padded(u32(table...), sector)[:sector], padded(directory, 2*sector), contents)
}

func drawingRecord(options, kind int, parts ...[]byte) []byte {
	return join(u16(options, kind), u32(len(join(parts...))), join(parts...))
}

func container(kind int, children ...[]byte) []byte { return drawingRecord(0xF, kind, children...) }

func picture() []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 200, 200))); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func pictureRecord() []byte { return drawingRecord(0x6E0<<4, 0xF01E, make([]byte, 17), picture()) }

// pictureEntry lists a picture that it holds, or else one at the start of the delayed stream.
func pictureEntry(held []byte) []byte {
	return drawingRecord(0, 0xF007, make([]byte, 24), u32(1, 0, 0), held)
}

// read reads a file with an OCR that knows only the picture.
func read(t *testing.T, name string, file []byte) *corpus.Extraction {
	t.Helper()
	e, err := extracttest.Extract(t, name, file, func(_ context.Context, p corpus.Picture) (string, error) {
		return map[bool]string{true: "pictured", false: "garbled"}[bytes.Equal(p.Encoded, picture())], nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// outline lists an extraction's places, headings, comments and caveat.
func outline(e *corpus.Extraction) (lines []string) {
	for _, p := range e.Places {
		first, _, _ := strings.Cut(string(e.Text[p.Offset:]), "\n")
		lines = append(lines, p.Label+": "+first)
	}
	for _, h := range e.Headings {
		lines = append(lines, fmt.Sprintf("h%d %s", h.Level, h.Text))
	}
	for _, c := range e.Comments {
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%s|%s", c.Kind, c.Author, c.Time.Format("2006-01-02 15:04"), c.Anchor, e.Text[c.Start:c.End]))
	}
	if e.Caveat != "" {
		lines = append(lines, e.Caveat)
	}
	return lines
}

func check(t *testing.T, e *corpus.Extraction, text string, lines ...string) {
	t.Helper()
	if string(e.Text) != text {
		t.Errorf("text:\n got %q\nwant %q", e.Text, text)
	}
	if got := outline(e); !slices.Equal(got, lines) {
		t.Errorf("outline:\n got %q\nwant %q", got, lines)
	}
}

func checkRefused(t *testing.T, name string, file []byte, outcome corpus.Outcome, cause string) {
	t.Helper()
	_, err := extracttest.Extract(t, name, file, nil)
	if r, ok := errors.AsType[*corpus.RefusalError](err); !ok || r.Outcome != outcome || !strings.Contains(r.Reason, cause) {
		t.Errorf("got %v, want %s with %q", err, outcome, cause)
	}
}
