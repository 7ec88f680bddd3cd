package producers

import (
	"archive/zip"
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

	"garage/extract"
	"garage/internal/corpus"
)

// bundleSigns tell a document from an ordinary folder that happens to be named like one.
var bundleSigns = []string{"Index.zip", "Index/Document.iwa", "index.xml", "index.xml.gz", "index.apxl", "index.apxl.gz", "TXT.rtf", ".iwpv2", "META-INF/container.xml"}

func isBundle(path string) bool {
	return extract.IsBundle(filepath.Base(path)) && slices.ContainsFunc(bundleSigns, func(sign string) bool {
		_, err := os.Lstat(Join(path, sign))
		return err == nil
	})
}

// InBundle names a path that lies within a bundle, at or below root, as that bundle's member.
func InBundle(root, path string) corpus.Location {
	location := corpus.Location{Path: path}
	for dir := filepath.Dir(path); corpus.Within(dir, root) && dir != "/"; dir = filepath.Dir(dir) {
		if isBundle(dir) {
			location = corpus.Location{Path: dir, Members: []string{path[len(dir)+1:]}}
		}
	}
	return location
}

// bundleCandidate presents a folder that is one document as a file: an uncompressed ZIP of what it holds.
// Its stat changes when anything in it does.
func bundleCandidate(path string, volume uint64) Candidate {
	candidate := Candidate{Kind: corpus.File, Unsized: true, Stat: corpus.Stat{Volume: volume}}
	var files []string
	err := filepath.WalkDir(path, func(name string, entry fs.DirEntry, err error) error {
		var stat unix.Stat_t
		if err = cmp.Or(err, unix.Lstat(name, &stat)); err != nil {
			return err
		}
		total := &candidate.Stat
		total.Inode, total.Ctime = cmp.Or(total.Inode, stat.Ino), max(total.Ctime, stat.Ctim.Nano())
		if entry.IsDir() {
			candidate.Folders = append(candidate.Folders, name)
		} else if format, _ := extract.ByName(name); entry.Type().IsRegular() && format.Family != extract.Video && format.Family != extract.Audio {
			total.Size, total.Mtime, files = total.Size+stat.Size, max(total.Mtime, stat.Mtim.Nano()), append(files, name)
		}
		if isDataless(&stat) {
			return errPlaceholder
		}
		return nil
	})
	candidate.Refusal = err
	candidate.Open = func() (io.ReadCloser, *corpus.Stat, error) {
		content, writer := io.Pipe()
		go func() { writer.CloseWithError(packBundle(writer, path, files)) }()
		return content, nil, nil
	}
	return candidate
}

func packBundle(to io.Writer, root string, files []string) error {
	packed := zip.NewWriter(to)
	for _, name := range files {
		member, err := packed.CreateHeader(&zip.FileHeader{Name: name[len(root)+1:], Method: zip.Store})
		if err == nil {
			err = copyFile(member, name)
		}
		if err != nil {
			return err
		}
	}
	return packed.Close()
}

func copyFile(to io.Writer, path string) error {
	file, _, err := openFile(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}
