package main

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"garage/internal/api"
)

const rescanMethod = "Generated text files are indexed once, untimed. Then `garage index --quick` and `recollindex` " +
	"run again in turn, as whole processes, with nothing changed; median of %d."

func (b *bench) rescan(ctx context.Context) (*table, error) {
	name, folder := fmt.Sprintf("%d files", b.rescanFiles), filepath.Join(b.scratch, "notes")
	if err := generateNotes(ctx, folder, b.rescanFiles); err != nil {
		return nil, err
	}
	var stores []store
	for _, c := range b.contenders() {
		progress("indexing %s with %s", name, c.name)
		indexed, err := b.indexedStore(ctx, c, folder)
		if err != nil {
			return nil, err
		}
		stores = append(stores, indexed)
	}
	var mostOpened int32
	times, err := b.inTurn("rescanning "+name, func(i int) (time.Duration, error) {
		output, elapsed, err := timeIndexer(ctx, stores[i])
		if err != nil || i != garageColumn {
			return elapsed, err
		}
		opened, err := openedFiles(output)
		mostOpened = max(mostOpened, opened)
		return elapsed, err
	})
	if err != nil {
		return nil, err
	}
	results := &table{method: fmt.Sprintf(rescanMethod, b.runs)}
	for i, indexed := range stores {
		documents, err := indexed.documents(ctx)
		if err != nil {
			return nil, err
		}
		results.add(name, "time", inSeconds, times[i].median().Seconds())
		results.add(name, "documents", asCount, float64(documents))
	}
	results.add(name, "files opened, most in any run", asCount, float64(mostOpened))
	return results, nil
}

// openedFiles reads the output of garage index --json. A reply without progress must not pass for zero.
func openedFiles(output []byte) (int32, error) {
	response := new(api.IndexResponse)
	if err := garageJSON.Unmarshal(output, response); err != nil {
		return 0, fmt.Errorf("reading garage index: %w", err)
	} else if response.GetProgress().GetFiles() == 0 {
		return 0, fmt.Errorf("garage index reports no files: %s", output)
	}
	return response.GetProgress().GetOpenedFiles(), nil
}
