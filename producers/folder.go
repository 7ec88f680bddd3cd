package producers

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"garage/internal/corpus"
)

// Listing is the complete content of one folder.
type Listing struct {
	// Stat holds the folder's identity: Inode, Volume, and its time of birth as Ctime.
	Stat corpus.Stat
	// Remote is set where changes may come without events.
	Remote bool
	// Empty is set if the folder holds nothing at all, not even what the rules skip.
	Empty bool
	// Skipped, if set, is why the folder turns out to be one that is not indexed. It then has no Entries.
	Skipped string
	// Entries are in order of key.
	Entries []Candidate
	// Rules apply to the entries, and are passed on to list those that are folders.
	Rules *Rules
}

// List reads a folder under the rules of its parent, or those from Policy.Rules for a root.
// If only is not nil, the other keys are left out. It opens nothing but the folder and its ignore files.
func List(path string, inherited *Rules, only func(key string) bool) (*Listing, error) {
	flags := unix.O_DIRECTORY
	if path != inherited.root {
		flags |= unix.O_NOFOLLOW
	}
	folder, stat, err := open(path, flags)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	entries, err := folder.ReadDir(-1)
	if err != nil {
		return nil, err
	}
	fd, volume := int(folder.Fd()), inherited.volumeAt(path, &stat)
	listing := &Listing{
		Stat:   corpus.Stat{Inode: stat.Ino, Volume: volume.identity, Ctime: birthTime(fd, "", &stat)},
		Remote: volume.remote, Empty: len(entries) == 0,
	}
	signs := signsIn(entries)
	if listing.Skipped = signs.skipReason(); listing.Skipped != "" && path != inherited.root {
		return listing, nil
	}
	if listing.Rules, err = inherited.enter(path, signs); err != nil {
		return nil, err
	}
	listing.Skipped, listing.Rules.device, listing.Rules.volume = "", uint64(stat.Dev), volume //nolint:unconvert // Dev is narrower on macOS.

	if only == nil {
		listing.Entries = make([]Candidate, 0, len(entries))
	}
	for _, entry := range entries {
		key, evicted := evictedName(entry.Name())
		if !evicted {
			key = entry.Name()
		}
		if only != nil && !only(key) || listing.Rules.Skips(Join(path, key), entry.Type()) != "" {
			continue
		}
		if candidate, ok := entryCandidate(fd, path, entry, volume.identity); ok {
			if candidate.Key = key; evicted {
				candidate.Refusal = errPlaceholder
			}
			listing.Entries = append(listing.Entries, candidate)
		}
	}
	listing.Entries = distinct(listing.Entries)
	return listing, nil
}

// entryCandidate returns false for a file that has gone, or become something else, since it was listed.
func entryCandidate(folder int, path string, entry os.DirEntry, volume uint64) (Candidate, bool) {
	if entry.IsDir() {
		return folderCandidate(Join(path, entry.Name()), volume), true
	}
	var stat unix.Stat_t
	err := retrying(func() error { return unix.Fstatat(folder, entry.Name(), &stat, unix.AT_SYMLINK_NOFOLLOW) })
	if err != nil {
		return Candidate{Kind: corpus.File, Refusal: err}, !errors.Is(err, fs.ErrNotExist)
	}
	return fileCandidate(Join(path, entry.Name()), &stat, volume), stat.Mode&unix.S_IFMT == unix.S_IFREG
}

// distinct sorts by key and drops the stub of a file that is there as well.
func distinct(entries []Candidate) []Candidate {
	slices.SortFunc(entries, func(a, b Candidate) int {
		if order := strings.Compare(a.Key, b.Key); order != 0 {
			return order
		} else if a.Refusal != nil {
			return 1
		}
		return -1
	})
	return slices.CompactFunc(entries, func(a, b Candidate) bool { return a.Key == b.Key })
}

// Join is filepath.Join for a clean folder and one name, which need no cleaning.
func Join(folder, name string) string { return strings.TrimSuffix(folder, "/") + "/" + name }
