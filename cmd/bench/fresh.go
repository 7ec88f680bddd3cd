package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const freshMethod = "The daemon watches %s. Each change is made %d times, and timed until a search through the API, " +
	"repeated every %s, shows it."

const (
	trialsPerRun   = 3
	generatedNotes = 1000
	garagePolling  = 5 * time.Millisecond
)

func (b *bench) fresh(ctx context.Context) (*table, error) {
	folder := filepath.Join(b.scratch, "watched")
	content, err := b.fillWatched(ctx, folder)
	if err != nil {
		return nil, err
	}
	trials := trialsPerRun * b.runs
	results := &table{method: fmt.Sprintf(freshMethod, content, trials, garagePolling)}
	progress("changing files under Garage")
	err = b.withSearcher(ctx, b.contenders()[garageColumn], folder, func(_ store, daemon searcher) error {
		return timeChanges(ctx, daemon, folder, trials, results)
	})
	if err != nil || !b.peers {
		return results, err
	}
	return results, b.addMonitor(ctx, folder, results)
}

// fillWatched says what it put in the folder.
func (b *bench) fillWatched(ctx context.Context, folder string) (string, error) {
	if len(b.folders) == 0 {
		return fmt.Sprintf("%d generated files", generatedNotes), generateNotes(ctx, folder, generatedNotes)
	}
	return "a copy of " + filepath.Base(b.folders[0]), os.CopyFS(folder, os.DirFS(b.folders[0]))
}

func timeChanges(ctx context.Context, daemon searcher, folder string, trials int, results *table) error {
	random, times := seeded(), make([]timings, len(changes))
	for range trials {
		file, err := newProbe(folder, random)
		if err != nil {
			return err
		}
		if err := file.await(ctx, daemon, garagePolling); err != nil {
			return fmt.Errorf("finding a new file: %w", err)
		}
		for i, change := range changes {
			elapsed, err := file.timeChange(ctx, change, daemon, garagePolling)
			if err != nil {
				return fmt.Errorf("showing a %s: %w", change.name, err)
			}
			times[i] = append(times[i], elapsed)
		}
	}
	for i, change := range changes {
		results.add(change.name, "best", inSeconds, slices.Min(times[i]).Seconds())
		results.add(change.name, "median", inSeconds, times[i].median().Seconds())
		results.add(change.name, "worst", inSeconds, slices.Max(times[i]).Seconds())
	}
	return nil
}
