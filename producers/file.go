package producers

import (
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"garage/internal/corpus"
)

var errNotRegular = errors.New("it is not a regular file")

// openFile follows no link and never blocks, in case the name has become a link or a FIFO since it was listed.
func openFile(path string) (*os.File, unix.Stat_t, error) {
	file, stat, err := open(path, unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_NOCTTY)
	if err == nil && stat.Mode&unix.S_IFMT != unix.S_IFREG {
		return nil, stat, errors.Join(errNotRegular, file.Close())
	}
	return file, stat, err
}

// open returns a bare errno, since the path is shown beside every reason.
func open(path string, flags int) (*os.File, unix.Stat_t, error) {
	var stat unix.Stat_t
	var fd int
	err := retrying(func() (err error) {
		fd, err = unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC|flags, 0)
		return err
	})
	if err != nil {
		return nil, stat, err
	}
	file := os.NewFile(uintptr(fd), path)
	if err := retrying(func() error { return unix.Fstat(fd, &stat) }); err != nil {
		return nil, stat, errors.Join(err, file.Close())
	}
	return file, stat, nil
}

// retrying repeats a call that a signal interrupted, as happens on network and FUSE file systems.
func retrying(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

// nanoseconds holds a time beyond 1678 to 2262 at the end of that range.
func nanoseconds(t unix.Timespec) int64 {
	const most = math.MaxInt64/1_000_000_000 - 1
	return min(max(t.Sec, -most), most)*1e9 + t.Nsec
}

func statOf(stat *unix.Stat_t, volume uint64) corpus.Stat {
	return corpus.Stat{Size: stat.Size, Mtime: nanoseconds(stat.Mtim), Ctime: stat.Ctim.Nano(), Inode: stat.Ino, Volume: volume}
}

var errPlaceholder = corpus.Refuse(corpus.Placeholder, "it is only in the cloud, and opening it would download it; it is indexed once it is on this machine")

func fileCandidate(path string, stat *unix.Stat_t, volume uint64) Candidate {
	candidate := Candidate{Kind: corpus.File, Stat: statOf(stat, volume)}
	if isDataless(stat) || stat.Size == 0 && hasProviderAttribute(path) {
		candidate.Refusal = errPlaceholder
	}
	candidate.Open = func() (io.ReadCloser, *corpus.Stat, error) {
		file, stat, err := openFile(path)
		return file, new(statOf(&stat, volume)), err
	}
	return candidate
}

func folderCandidate(path string, volume uint64) Candidate {
	if isBundle(path) {
		return bundleCandidate(path, volume)
	}
	return Candidate{Kind: corpus.Folder}
}

// Root describes a source's own path: a Folder candidate, or a File one.
func Root(path string) (Candidate, error) {
	var stat unix.Stat_t
	if err := retrying(func() error { return unix.Stat(path, &stat) }); err != nil {
		return Candidate{}, err
	}
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFDIR:
		return folderCandidate(path, volumeOf(path, &stat).identity), nil
	case unix.S_IFREG:
		return fileCandidate(path, &stat, volumeOf(path, &stat).identity), nil
	default:
		return Candidate{}, errors.New("it is neither a folder nor a regular file")
	}
}

// IdentityOf is zero for what is no file or folder. For a folder it is that of its Listing.
func IdentityOf(path string) corpus.Identity {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFDIR && stat.Mode&unix.S_IFMT != unix.S_IFREG {
		return corpus.Identity{}
	}
	born := birthTime(unix.AT_FDCWD, path, &stat)
	if born == 0 && stat.Mode&unix.S_IFMT == unix.S_IFREG {
		born = stat.Mtim.Nano()
	}
	return corpus.Identity{Volume: volumeOf(path, &stat).identity, Inode: stat.Ino, Born: born}
}

// HasLeft reports whether nothing is at a path any more, although the volume that held it is still there.
func HasLeft(path string, volume uint64) bool {
	var stat unix.Stat_t
	for missing := false; ; missing, path = true, filepath.Dir(path) {
		if err := unix.Lstat(path, &stat); err == nil {
			return missing && volumeOf(path, &stat).identity == volume
		} else if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, unix.ENOTDIR) {
			return false
		}
	}
}
