package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

const indexMethod = "`garage index --quick` and `recollindex` as whole processes, in turn, into empty stores; median of %d. " +
	"Documents are those stored with their text. Memory is the peak of the summed proportional set size (PSS) of the process " +
	"and its descendants, PostgreSQL included, so a shared page counts once; it is sampled every %s in one untimed run, " +
	"which also warms the page cache. Disk is the blocks allocated to the store's files."

const needsCorpus = skipped("it needs -corpus")

func (b *bench) index(ctx context.Context) (*table, error) {
	if len(b.indexed) == 0 {
		return nil, needsCorpus
	}
	results := &table{method: fmt.Sprintf(indexMethod, b.runs, samplingInterval)}
	for _, folder := range b.indexed {
		if err := b.indexFolder(ctx, folder, results); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (b *bench) indexFolder(ctx context.Context, folder string, results *table) (err error) {
	name, contenders := filepath.Base(folder), b.contenders()
	footprints := make([]footprint, len(contenders))
	for i, c := range contenders {
		progress("sizing up %s with %s", name, c.name)
		if footprints[i], err = b.footprintOf(ctx, c, folder); err != nil {
			return err
		}
	}
	var creations timings
	times, err := b.inTurn("indexing "+name, func(i int) (time.Duration, error) {
		empty, err := b.emptyStore(ctx, contenders[i], folder)
		if err != nil {
			return 0, err
		} else if i == garageColumn {
			creations = append(creations, empty.creation)
		}
		_, elapsed, err := timeIndexer(ctx, empty)
		if err != nil {
			return 0, err
		}
		return elapsed, os.RemoveAll(empty.home)
	})
	if err != nil {
		return err
	}
	for i, footprint := range footprints {
		results.add(name, "time", inSeconds, times[i].median().Seconds())
		footprint.addTo(results, name)
	}
	results.add(name, "creating the cluster, timed apart", inSeconds, creations.median().Seconds())
	return nil
}

// inTurn alternates the contenders, so that a drift in the machine's speed falls on all of them.
func (b *bench) inTurn(activity string, once func(column int) (time.Duration, error)) ([]timings, error) {
	times := make([]timings, len(b.contenders()))
	for run := range b.runs {
		for i, c := range b.contenders() {
			progress("%s with %s, run %d of %d", activity, c.name, run+1, b.runs)
			elapsed, err := once(i)
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], elapsed)
		}
	}
	return times, nil
}

// timeIndexer first flushes what was written before, so that no run pays for another's writes.
func timeIndexer(ctx context.Context, e engine) (output []byte, elapsed time.Duration, err error) {
	syscall.Sync() //nolint:errcheck,nolintlint // Only macOS declares a result, and it never fails.
	return e.indexer().run(ctx)
}

// footprint is what a first index costs and yields, apart from time.
type footprint struct {
	documents   int
	memory      memoryUse
	empty, full diskUse
}

func (b *bench) footprintOf(ctx context.Context, c contender, folder string) (f footprint, err error) {
	made, err := b.emptyStore(ctx, c, folder)
	if err != nil {
		return f, err
	}
	if f.empty, err = diskUseOf(made.home); err != nil {
		return f, err
	}
	if f.memory, err = peakMemory(ctx, made.indexer()); err != nil {
		return f, err
	}
	if f.full, err = diskUseOf(made.home); err != nil {
		return f, err
	}
	if f.documents, err = made.documents(ctx); err != nil {
		return f, err
	}
	return f, os.RemoveAll(made.home)
}

func (f footprint) addTo(results *table, name string) {
	results.add(name, "documents", asCount, float64(f.documents))
	if f.memory.resident == 0 {
		results.add(name, "peak memory", inMegabytes, unavailable)
	} else {
		results.add(name, "peak memory", inMegabytes, megabytes(f.memory.resident))
		results.add(name, "peak memory, less mapped files", inMegabytes, megabytes(f.memory.unbacked))
	}
	results.add(name, "disk", inMegabytes, megabytes(f.full.total))
	growth := (f.full.total - f.full.writeAheadLog) - (f.empty.total - f.empty.writeAheadLog)
	results.add(name, "disk, less an empty store and the WAL", inMegabytes, megabytes(growth))
}
