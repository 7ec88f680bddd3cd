package main

import (
	"archive/zip"
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"path/filepath"
	"strings"
	"text/template"
)

// One file in longFileOdds is made of notesPerLongFile notes, and each of the others of one.
const longFileOdds, notesPerLongFile = 10, 10

//go:embed office/*.tmpl
var officeTemplates embed.FS

var officeEndings = []string{"docx", "xlsx", "pptx", "odt"}

// generateOffice writes count files, the same in every run. No note goes into two of them.
func generateOffice(ctx context.Context, notes, folder string, count int) error {
	templates, err := template.ParseFS(officeTemplates, "office/*.tmpl")
	if err != nil {
		return err
	}
	texts, err := distinctTexts(notes)
	if err != nil {
		return err
	}
	random := seeded()
	for n := range count {
		taken := 1
		if random.IntN(longFileOdds) == 0 {
			taken = notesPerLongFile
		}
		if len(texts) < taken {
			return fmt.Errorf("%s has text for only %d Office files; lower -office", notes, n)
		}
		ending := officeEndings[n%len(officeEndings)]
		content, err := pack(templates.Lookup(ending+".tmpl"), newDraft(strings.Join(texts[:taken], "\n\n"), random))
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		if err := writeText(filepath.Join(folder, fmt.Sprintf("file-%d.%s", n, ending)), content); err != nil {
			return err
		}
		texts = texts[taken:]
	}
	return nil
}

// distinctTexts returns the texts in a folder that have words, shuffled.
func distinctTexts(folder string) (texts []string, err error) {
	paths, err := shuffledFiles(folder)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{"": true}
	for _, path := range paths {
		text, err := readableText(path)
		if err != nil {
			return nil, err
		}
		if words := strings.Join(printableWords(text), " "); !seen[words] {
			seen[words], texts = true, append(texts, text)
		}
	}
	return texts, nil
}

// officeFile is what a template sees. What the template prints goes to the latest part of the ZIP file.
type officeFile struct {
	draft
	archive *zip.Writer
	part    io.Writer
	strings int
}

func pack(format *template.Template, content draft) (string, error) {
	var packed bytes.Buffer
	file := &officeFile{draft: content, archive: zip.NewWriter(&packed), part: io.Discard}
	err := errors.Join(format.Execute(file, file), file.archive.Close())
	return packed.String(), err
}

func (f *officeFile) Write(p []byte) (int, error) { return f.part.Write(p) }

// Part starts an XML part.
func (f *officeFile) Part(name string) (declaration string, err error) {
	f.part, err = f.archive.Create(name)
	return `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>`, err
}

// MediaType writes the first part of an OpenDocument file, which must not be compressed.
func (f *officeFile) MediaType(name string) (content string, err error) {
	size := uint64(len(name))
	f.part, err = f.archive.CreateRaw(&zip.FileHeader{
		Name: "mimetype", CRC32: crc32.ChecksumIEEE([]byte(name)), CompressedSize64: size, UncompressedSize64: size,
	})
	return name, err
}

// NextString numbers a workbook's shared strings, which are listed in the order of their cells.
func (f *officeFile) NextString() int {
	f.strings++
	return f.strings - 1
}
