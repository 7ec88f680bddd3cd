package main

import (
	"context"
	"fmt"
	"path/filepath"
)

const officeMethod = "%d DOCX, XLSX, PPTX and ODT files, a quarter of each, are generated from different texts in `notes` with a fixed seed. " +
	"Recoll takes only the strings of a workbook, and Garage its numbers and dates too. "

func (b *bench) office(ctx context.Context) (*table, error) {
	if b.notes == "" {
		return nil, needsCorpus
	}
	folder := filepath.Join(b.scratch, "office")
	progress("generating %d Office files", b.officeFiles)
	if err := generateOffice(ctx, b.notes, folder, b.officeFiles); err != nil {
		return nil, err
	}
	results := &table{method: fmt.Sprintf(officeMethod+indexMethod, b.officeFiles, b.runs, samplingInterval)}
	return results, b.indexFolder(ctx, folder, results)
}
