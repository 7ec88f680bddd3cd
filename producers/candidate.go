// Package producers yields candidates for the pipeline: the entries of folders and the members of containers.
// It only ever reads.
package producers

import (
	"io"
	"iter"

	"garage/extract"
	"garage/internal/corpus"
)

// Candidate is something that may become an item.
type Candidate struct {
	Key  string
	Kind corpus.Kind
	// Stat is not set for a folder, whose own listing gives it.
	// A member's Ctime is its checksum, and either time is zero if its container does not give it.
	Stat corpus.Stat
	// Unsized is set where Stat.Size is not the length of the content.
	Unsized bool
	// Folders are those of a bundle, in which a change is a change of the candidate.
	Folders []string
	// Refusal, if set, is why it must not or cannot be opened.
	Refusal error
	// Open returns the content. That of a plain file is also an io.ReaderAt, and comes with its stat at that moment.
	// A member's Open is valid only until the container yields the next.
	Open func() (io.ReadCloser, *corpus.Stat, error)
}

// Container yields the members of a file that holds others. A listing that ends in an error is not complete.
type Container struct {
	// Revision is "name:version". Raising the version has such files listed again.
	Revision string
	Members  func(content corpus.Blob, name string) iter.Seq2[Candidate, error]
}

var containers = map[corpus.MediaType]Container{
	extract.ZIP:      {"zip:1", zipArchive.members(listZIP)},
	extract.Tar:      {"tar:1", tarArchive.members(listTar)},
	extract.SevenZip: {"7z:1", sevenZipArchive.members(listSevenZip)},
	extract.Gzip:     {"gzip:1", compressed("gzip", gunzip)},
	extract.Bzip2:    {"bzip2:1", compressed("bzip2", bunzip2)},
	extract.XZ:       {"xz:1", compressed("xz", unxz)},
	extract.Zstd:     {"zstd:1", compressed("Zstandard", unzstd)},
}

// ContainerFor returns the container that reads a media type.
func ContainerFor(mediaType corpus.MediaType) (Container, bool) {
	container, ok := containers[mediaType]
	return container, ok
}
