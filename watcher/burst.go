package watcher

import (
	"maps"
	"path/filepath"
	"slices"
	"time"
)

const (
	// maxPaths is where a burst collapses into its folders.
	maxPaths = 4096
	// A burst that never goes quiet is reported after this many debounce times.
	maxDebounces = 3
)

// burst gathers changed paths. They are reported together, so that both halves of a rename meet in one scan.
type burst struct {
	paths       map[string]bool
	first, last time.Time
}

func (b *burst) empty() bool { return len(b.paths) == 0 }

func (b *burst) add(path string, now time.Time) {
	if b.empty() {
		b.paths, b.first = map[string]bool{}, now
	}
	if b.last = now; !b.paths[filepath.Dir(path)] {
		b.paths[path] = true
	}
	for len(b.paths) > maxPaths {
		b.collapse()
	}
}

// collapse replaces the paths in crowded folders by those folders, or every path if none is crowded.
func (b *burst) collapse() {
	crowd := map[string]int{}
	for path := range b.paths {
		crowd[filepath.Dir(path)]++
	}
	least := (slices.Max(slices.Collect(maps.Values(crowd))) + 1) / 2
	for _, path := range slices.Collect(maps.Keys(b.paths)) {
		if dir := filepath.Dir(path); crowd[dir] >= least {
			delete(b.paths, path)
			b.paths[dir] = true
		}
	}
}

func (b *burst) due(debounce time.Duration) time.Time {
	if limit := b.first.Add(maxDebounces * debounce); limit.Before(b.last.Add(debounce)) {
		return limit
	}
	return b.last.Add(debounce)
}

func (b *burst) take() []string {
	paths := slices.Sorted(maps.Keys(b.paths))
	b.paths = nil
	return paths
}
