// Package watcher turns file events into "look at this path again". Its hints may be late, repeated or lost:
// only a scan decides what has changed.
package watcher

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"garage/internal/corpus"
	"garage/producers"
)

// Everything is the path that is reported when events were lost.
const Everything = "/"

// Watcher is safe for concurrent use.
type Watcher struct {
	events *fsnotify.Watcher
	// broken is why there are no events at all.
	broken string

	mu      sync.Mutex
	watched map[string]bool
	// blind gives the reason for each folder whose changes will not be heard of.
	blind map[string]string
}

// New never fails: where events cannot be had, every folder is Unwatched. The caller closes the Watcher.
func New() *Watcher {
	w := &Watcher{watched: map[string]bool{}, blind: map[string]string{}}
	var err error
	if runtime.GOOS != "linux" {
		// fsnotify would hold a descriptor for every file.
		w.broken = "this build has no file events on " + runtime.GOOS
	} else if w.events, err = fsnotify.NewBufferedWatcher(1024); err != nil {
		w.broken = "file events are unavailable (" + err.Error() + "); raise fs.inotify.max_user_instances"
	}
	return w
}

// Watch asks for the events of one folder's entries. Call it before the folder is listed, and at every listing.
func (w *Watcher) Watch(folder string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.events == nil {
		w.blind[folder] = w.broken
		return
	}
	w.note(folder, w.events.Add(folder))
}

func (w *Watcher) note(folder string, err error) {
	switch {
	case err == nil:
		w.watched[folder] = true
		delete(w.blind, folder)
	case errors.Is(err, syscall.ENOSPC):
		w.blind[folder] = "the system has run out of file watches; raise fs.inotify.max_user_watches with sysctl"
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.ENAMETOOLONG):
		w.blind[folder] = "it cannot be watched: " + err.Error()
	}
}

// Remote records that other machines can change the folder without an event.
func (w *Watcher) Remote(folder string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.blind[folder] = "it is on a network or FUSE volume, which sends no events for changes made elsewhere"
}

// Unwatched returns why some folder at or below root has to be polled, or "".
func (w *Watcher) Unwatched(root string) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	for folder, reason := range w.blind {
		if !corpus.Within(folder, root) && folder != filepath.Dir(root) {
			continue
		}
		if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) {
			return reason
		}
		delete(w.blind, folder)
	}
	return ""
}

// Drop ends the watches at and below a path.
func (w *Watcher) Drop(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(w.blind, func(folder, _ string) bool { return corpus.Within(folder, path) })
	for folder := range w.watched {
		if corpus.Within(folder, path) {
			delete(w.watched, folder)
			// The kernel has already dropped the watch of a deleted folder.
			_ = w.events.Remove(folder)
		}
	}
}

func (w *Watcher) isWatched(folder string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.watched[folder]
}

// Run sends each burst of changed paths once it has been quiet for debounce, until ctx ends.
// Events keep being gathered while nobody receives.
func (w *Watcher) Run(ctx context.Context, debounce func() time.Duration, changed chan<- []string) {
	if w.events == nil {
		return
	}
	lost := w.losses()
	var pending burst
	resting := throttle{}
	var ready []string
	var out chan<- []string
	timer := time.NewTimer(time.Hour)
	timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-w.events.Events:
			// Watches follow a moved folder but keep reporting its old path. The scan of the new path sets them again.
			if event.Has(fsnotify.Rename|fsnotify.Remove) && w.isWatched(event.Name) {
				w.Drop(event.Name)
			}
			pending.add(producers.Affected(event.Name), time.Now())
		case <-lost:
			w.Drop(Everything)
			pending.add(Everything, time.Now())
		case <-timer.C:
			if ready = resting.admit(pending.take(), time.Now()); len(ready) > 0 {
				out = changed
			}
		case out <- ready:
			ready, out = nil, nil
		}
		if out == nil && !pending.empty() {
			timer.Reset(time.Until(pending.due(debounce())))
		} else if due := resting.due(); out == nil && !due.IsZero() {
			timer.Reset(time.Until(due))
		}
	}
}

// losses reads errors apart from events, since fsnotify may hold its lock while it sends one.
func (w *Watcher) losses() <-chan struct{} {
	lost := make(chan struct{}, 1)
	go func() {
		for err := range w.events.Errors {
			// Removing the watch of a folder that was moved and then deleted fails, and loses nothing.
			if !errors.Is(err, syscall.EINVAL) && len(lost) == 0 {
				lost <- struct{}{}
			}
		}
	}()
	return lost
}

// Close releases the watches. Run must have returned.
func (w *Watcher) Close() error {
	if w.events == nil {
		return nil
	}
	return w.events.Close()
}
