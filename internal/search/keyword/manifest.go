package keyword

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"garage/internal/search/analysis"
)

const (
	formatVersion = 1
	manifestName  = "manifest"
	segmentSuffix = ".segment"
)

// manifest is the durable state. Its file is gob, followed by a checksum.
type manifest struct {
	Format, Analyzer int
	Cursor           Cursor
	Segments         []savedSegment
}

type savedSegment struct {
	Name    string
	Deleted []uint64
}

// savedState is what the manifest on disk holds.
type savedState struct {
	snapshot *snapshot
	paths    []string
}

// Open reads the index in dir, and deletes the files that a crash left there. If the index is damaged or of
// another version, it says so in the log and starts empty, with the zero Cursor.
func Open(dir string, log *slog.Logger) (*Index, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	views, cursor, err := load(dir)
	if err != nil {
		log.Warn("rebuilding the keyword index from the store", "cause", err)
	}
	x := &Index{dir: dir, current: newSnapshot(views), cursor: cursor}
	if err == nil {
		x.saved = savedState{x.current, pathsOf(views)}
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); filepath.Ext(path) == segmentSuffix && !slices.Contains(x.saved.paths, path) {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return x, err
}

func pathsOf(views []view) []string {
	paths := make([]string, len(views))
	for i, v := range views {
		paths[i] = v.path
	}
	return paths
}

func load(dir string) ([]view, Cursor, error) {
	data, err := os.ReadFile(filepath.Join(dir, manifestName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, Cursor{}, nil
	} else if err != nil {
		return nil, Cursor{}, err
	}
	var m manifest
	end := len(data) - crc32.Size
	if end < 0 || crc32.Checksum(data[:end], castagnoli) != binary.NativeEndian.Uint32(data[end:]) ||
		gob.NewDecoder(bytes.NewReader(data)).Decode(&m) != nil {
		return nil, Cursor{}, errors.New("the manifest is damaged")
	}
	if m.Format != formatVersion || m.Analyzer != analysis.Version {
		return nil, Cursor{}, errors.New("another version of Garage wrote it")
	}
	var views []view
	for _, saved := range m.Segments {
		segment, err := mapSegment(filepath.Join(dir, saved.Name), true)
		if err != nil {
			newSnapshot(views).release()
			return nil, Cursor{}, err
		}
		views = append(views, newView(segment, bitset.From(saved.Deleted)))
	}
	return views, m.Cursor, nil
}

// Save makes the current state durable, and deletes the files that it no longer needs.
func (x *Index) Save() error {
	x.saving.Lock()
	defer x.saving.Unlock()
	x.mu.Lock()
	s, cursor, retired := x.current, x.cursor, slices.Clone(x.retired)
	x.mu.Unlock()
	if s == x.saved.snapshot {
		return nil
	}

	m := manifest{Format: formatVersion, Analyzer: analysis.Version, Cursor: cursor}
	for _, v := range s.views {
		m.Segments = append(m.Segments, savedSegment{filepath.Base(v.path), v.deleted.Words()})
		if !slices.Contains(x.saved.paths, v.path) {
			if err := syncPath(v.path); err != nil {
				return err
			}
		}
	}
	if err := writeManifest(x.dir, m); err != nil {
		return fmt.Errorf("saving the keyword index: %w", err)
	}
	x.saved = savedState{s, pathsOf(s.views)}
	x.mu.Lock()
	x.retired = x.retired[len(retired):]
	x.mu.Unlock()
	var err error
	for _, path := range retired {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}

func writeManifest(dir string, m manifest) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(m); err != nil {
		return err
	}
	data := binary.NativeEndian.AppendUint32(encoded.Bytes(), crc32.Checksum(encoded.Bytes(), castagnoli))
	path := filepath.Join(dir, manifestName)
	if err := os.WriteFile(path+".new", data, 0o600); err != nil {
		return err
	}
	if err := syncPath(path + ".new"); err != nil {
		return err
	}
	if err := os.Rename(path+".new", path); err != nil {
		return err
	}
	return syncPath(dir)
}

func syncPath(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
