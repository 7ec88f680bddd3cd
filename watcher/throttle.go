package watcher

import (
	"os"
	"time"
)

const (
	// A file is reported again only after a pause of a second for this many bytes of it.
	bytesPerSecond = 4 << 20
	// Smaller files are never held back.
	smallestThrottled = 1 << 20
	// The pause doubles, up to longestPause, for as long as the file changes during each one.
	longestPause = 5 * time.Minute
)

// throttle keeps a large file that never rests, such as a log, from being read whole at every write.
// The first change after a rest passes at once.
type throttle map[string]*rest

type rest struct {
	pause time.Duration
	until time.Time
	// changed is set if a change waits for the end of the pause.
	changed bool
}

// admit returns the paths that may be reported now, with those whose pause has ended.
func (t throttle) admit(paths []string, now time.Time) []string {
	var admitted []string
	for path, r := range t {
		switch {
		case now.Before(r.until):
		case r.changed:
			r.pause = min(2*r.pause, longestPause)
			admitted, r.until, r.changed = append(admitted, path), now.Add(r.pause), false
		default:
			delete(t, path)
		}
	}
	for _, path := range paths {
		info, err := os.Lstat(path)
		switch {
		case err != nil || !info.Mode().IsRegular() || info.Size() < smallestThrottled:
			delete(t, path)
		case t[path] != nil:
			t[path].changed = true
			continue
		default:
			pause := min(time.Duration(float64(info.Size())/bytesPerSecond*float64(time.Second)), longestPause)
			t[path] = &rest{pause: pause, until: now.Add(pause)}
		}
		admitted = append(admitted, path)
	}
	return admitted
}

// due returns when a change that is held back may next be reported, or the zero time.
func (t throttle) due() (first time.Time) {
	for _, r := range t {
		if r.changed && (first.IsZero() || r.until.Before(first)) {
			first = r.until
		}
	}
	return first
}
