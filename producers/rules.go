package producers

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"garage/internal/corpus"
)

// Policy is what the settings add to the built-in rules.
type Policy struct {
	// Patterns are gitignore-style, and apply from each source's root. AbsolutePatterns apply from "/".
	Patterns, AbsolutePatterns []string
	// Paths gives the reason for each absolute path that is left out.
	Paths map[string]string
	// Home is the owner's home folder.
	Home string
}

// Rules decide what is indexed within one folder.
type Rules struct {
	policy *Policy
	root   string
	// own are the patterns of the settings and .garageignore files, and git those of the enclosing repository.
	own, git     []pattern
	inRepository bool
	inMaildir    bool

	device uint64
	volume volume
}

// Rules returns what applies to a source's root.
func (p *Policy) Rules(root string) *Rules {
	const origin = "index.exclude"
	return &Rules{policy: p, root: root, own: append(parsePatterns(p.Patterns, root, origin), parsePatterns(p.AbsolutePatterns, "/", origin)...)}
}

// OwnPatterns lists the patterns of the settings and of .garageignore files.
func (r *Rules) OwnPatterns() []string {
	lines := make([]string, len(r.own))
	for i, p := range r.own {
		lines[i] = p.line
	}
	return lines
}

// Excludes applies only the owner's paths and patterns, which needs no disk and also works inside a container.
// The location's parent must have passed.
func (r *Rules) Excludes(location corpus.Location, isDir bool) bool {
	excluded := func(path string, isDir bool) bool {
		p := lastMatch(r.own, path, filepath.Base(path), isDir)
		return p != nil && !p.negated
	}
	last := len(location.Members) - 1
	if last < 0 {
		return r.policy.Paths[location.Path] != "" || excluded(location.Path, isDir)
	}
	path := strings.Join(append([]string{location.Path}, location.Members[:last]...), "/")
	for rest, inner := location.Members[last], true; inner && len(r.own) > 0; {
		var name string
		name, rest, inner = strings.Cut(rest, "/")
		if path = Join(path, name); excluded(path, inner) {
			return true
		}
	}
	return false
}

// volumeAt spares a folder on its parent's device the system calls.
func (r *Rules) volumeAt(path string, stat *unix.Stat_t) volume {
	if path != r.root && uint64(stat.Dev) == r.device { //nolint:unconvert // Dev is narrower on macOS.
		return r.volume
	}
	return volumeOf(path, stat)
}

// signs are the names in a folder that change the rules.
type signs []string

const (
	gitFolder    = ".git"
	gitIgnore    = ".gitignore"
	garageIgnore = ".garageignore"
	pythonSign   = "pyvenv.cfg"
	cacheSign    = "CACHEDIR.TAG"
)

func isSign(name string) bool {
	switch name {
	case gitFolder, gitIgnore, garageIgnore, pythonSign, cacheSign, "cur", "new":
		return true
	}
	return false
}

// Affected returns the path to look at again after a change at the given one: its folder if it may change the
// rules there, the file that an iCloud stub stands for, or else the path itself.
func Affected(path string) string {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if key, evicted := evictedName(name); evicted {
		return Join(dir, key)
	} else if isSign(name) {
		return dir
	}
	return path
}

func signsIn(entries []os.DirEntry) signs {
	var found signs
	for _, entry := range entries {
		if isSign(entry.Name()) {
			found = append(found, entry.Name())
		}
	}
	return found
}

func (s signs) has(name string) bool { return slices.Contains(s, name) }

func (s signs) skipReason() string {
	switch {
	case s.has(pythonSign):
		return "it is a Python environment (it holds " + pythonSign + ")"
	case s.has(cacheSign):
		return "it is a cache folder (it holds " + cacheSign + ")"
	}
	return ""
}

// enter fails if a .garageignore cannot be read: to go on would index what the owner wants kept out.
func (r *Rules) enter(dir string, found signs) (*Rules, error) {
	inner := *r
	inner.inMaildir = found.has("cur") && found.has("new")
	// A repository of dotfiles in the home folder ignores nearly everything, and does not mean it for search.
	if found.has(gitFolder) && dir != r.policy.Home {
		inner.inRepository = true
		inner.git, _ = readPatterns(nil, filepath.Join(dir, gitFolder, "info", "exclude"), dir)
	}
	if inner.inRepository && found.has(gitIgnore) {
		inner.git, _ = readPatterns(inner.git, Join(dir, gitIgnore), dir)
	}
	var err error
	if found.has(garageIgnore) {
		inner.own, err = readPatterns(inner.own, Join(dir, garageIgnore), dir)
	}
	return &inner, err
}

// Skips returns why an entry of the folder is not indexed, or "".
func (r *Rules) Skips(path string, mode fs.FileMode) string {
	name := filepath.Base(path)
	if reason := r.policy.Paths[path]; reason != "" {
		return reason
	}
	switch {
	case mode&fs.ModeSymlink != 0:
		return "it is a link, and links are not followed; add its target as a source"
	case !mode.IsDir() && !mode.IsRegular():
		return "it is a device, socket or FIFO"
	case r.root == r.policy.Home && mode.IsDir() && (path == Join(r.root, "Library") || strings.HasSuffix(name, ".app")):
		return "it holds applications or their data"
	}
	if reason := skipsName(name, mode.IsDir()); reason != "" && (!r.inMaildir || !mode.IsDir() || !isMaildir(path)) {
		return reason
	}
	// The owner's own patterns decide first, so "!name" in a .garageignore brings back what git ignores.
	for _, patterns := range [][]pattern{r.own, r.git} {
		if p := lastMatch(patterns, path, name, mode.IsDir()); p != nil {
			return p.reason()
		}
	}
	return ""
}

func isMaildir(path string) bool {
	info, err := os.Lstat(Join(path, "cur"))
	return err == nil && info.IsDir()
}

// skipsName holds the rules that need only a name, which also apply inside containers.
func skipsName(name string, isDir bool) string {
	switch {
	case strings.HasPrefix(name, "."):
		return "it is hidden"
	case isDir && (name == "node_modules" || name == "__pycache__"):
		return "it holds dependencies or caches"
	case isDir && (name == "__MACOSX" || name == "$RECYCLE.BIN" || name == "System Volume Information" || name == "lost+found"):
		return "it is the system's own folder"
	}
	return ""
}
