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
	Stat corpus.Stat
	// Refusal, if set, is why it must not or cannot be opened.
	Refusal error
	// Open returns the content and its stat at that moment. The content of a file is also an io.ReaderAt.
	// A member's Open is valid only until the container yields the next.
	Open func() (io.ReadCloser, corpus.Stat, error)
}

// Container yields the members of a file that holds others. A listing that ends in an error is not complete.
type Container struct {
	// Revision is "name:version". Raising the version has such files listed again.
	Revision string
	Members  func(corpus.Blob) iter.Seq2[Candidate, error]
}

var containers = map[corpus.MediaType]Container{
	extract.ZIP: {"zip:1", zipMembers},
}

// ContainerFor returns the container that reads a media type.
func ContainerFor(mediaType corpus.MediaType) (Container, bool) {
	container, ok := containers[mediaType]
	return container, ok
}
