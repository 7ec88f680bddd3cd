package watcher

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"
)

func TestABurstCollapsesOnlyWhereItIsCrowded(t *testing.T) {
	var b burst
	start := time.Unix(0, 0)
	b.add("/home/note.txt", start)
	for i := range 3 * maxPaths {
		b.add(fmt.Sprint("/home/build/", i), start.Add(time.Duration(i)*time.Millisecond))
	}
	if due := b.due(time.Second); !due.Equal(start.Add(maxDebounces * time.Second)) {
		t.Errorf("a burst that never goes quiet is due at %v", due)
	}
	if got := b.take(); !slices.Equal(got, []string{"/home/build", "/home/note.txt"}) || !b.empty() {
		t.Errorf("got %d paths, starting with %s", len(got), got[0])
	}
}

func TestAnOverflowMeansLookAtEverything(t *testing.T) {
	queue, err := os.ReadFile("/proc/sys/fs/inotify/max_queued_events")
	var limit int
	if _, scanErr := fmt.Sscan(string(queue), &limit); runtime.GOOS != "linux" || err != nil || scanErr != nil || limit > 100_000 {
		t.Skip("needs inotify with a queue of ordinary length")
	}
	dir, w := t.TempDir(), New()
	defer w.Close()
	w.Watch(dir)
	// Nothing reads events yet. Two files take turns, because the kernel merges equal neighbours.
	for i := range limit + 6000 {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i%2)), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	changed, stopped := make(chan []string), make(chan struct{})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	go func() {
		w.Run(ctx, func() time.Duration { return time.Millisecond }, changed)
		close(changed)
		close(stopped)
	}()
	defer func() { cancel(); <-stopped }()
	for paths := range changed {
		if slices.Contains(paths, Everything) {
			return
		}
	}
	t.Error("the overflow was not reported")
}

func TestALargeFileThatNeverRestsIsReportedLessAndLessOften(t *testing.T) {
	log, note := filepath.Join(t.TempDir(), "log"), filepath.Join(t.TempDir(), "note")
	if err := errors.Join(os.WriteFile(log, make([]byte, 2*bytesPerSecond), 0o600), os.WriteFile(note, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	resting := throttle{}
	var reported []int64
	for second := range int64(40) {
		admitted := resting.admit([]string{log, note}, time.Unix(second, 0))
		if slices.Contains(admitted, log) {
			reported = append(reported, second)
		}
		if !slices.Contains(admitted, note) {
			t.Fatal("a small file was held back")
		}
	}
	if !slices.Equal(reported, []int64{0, 2, 6, 14, 30}) || !slices.Equal(resting.admit(nil, resting.due()), []string{log}) {
		t.Errorf("it was reported at %v, or its last change was lost", reported)
	}
}
