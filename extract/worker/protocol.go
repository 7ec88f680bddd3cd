// Package worker runs the parsers of binary formats in long-lived processes, so that a hang, a crash or a
// runaway allocation costs one file and not the daemon.
package worker

import (
	"garage/internal/corpus"
)

// Argument is the first argument of a process that is to be a worker.
const Argument = "--worker"

// The two sides exchange gob on these descriptors, since libraries write to the standard ones.
const (
	requestsFD = 3
	repliesFD  = 4
)

const (
	// blockBytes is how much of a file is sent at once. The first block comes with the job, and others on request.
	blockBytes = 1 << 20
	// maxAttachmentBytes bounds what one document hands back beside its text.
	maxAttachmentBytes = 256 << 20
)

// request is a job, or else the block that the worker asked for.
type request struct {
	Job   *job
	Block []byte
}

type job struct {
	Type     corpus.MediaType
	Size     int64
	Encoding string
}

type replyKind uint8

const (
	// ready comes once, with Revision, or with Problem if the worker cannot work.
	ready replyKind = iota
	alive
	wantBlock
	// done has Extraction, Refusal or Problem.
	done
)

type reply struct {
	Kind       replyKind
	Revision   string
	Block      int64
	Extraction *corpus.Extraction
	Refusal    *corpus.RefusalError
	Problem    string
}
