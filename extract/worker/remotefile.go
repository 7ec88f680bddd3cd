package worker

import (
	"io"
	"slices"
	"sync"
)

// keptBlocks is how many blocks of a large file a worker holds.
const keptBlocks = 32

type block struct {
	number int64
	data   []byte
}

// remoteFile reads a large file through the parent.
type remoteFile struct {
	*server
	size int64

	reading sync.Mutex
	// blocks has the most recently used last.
	blocks []block
}

func (f *remoteFile) ReadAt(p []byte, offset int64) (n int, err error) {
	f.reading.Lock()
	defer f.reading.Unlock()
	for n < len(p) {
		at := offset + int64(n)
		if at < 0 || at >= f.size {
			return n, io.EOF
		}
		n += copy(p[n:], f.block(at / blockBytes)[at%blockBytes:])
	}
	return n, nil
}

func (f *remoteFile) block(number int64) []byte {
	wanted := block{number: number}
	if i := slices.IndexFunc(f.blocks, func(b block) bool { return b.number == number }); i >= 0 {
		wanted = f.blocks[i]
		f.blocks = slices.Delete(f.blocks, i, i+1)
	} else {
		f.send(reply{Kind: wantBlock, Block: number})
		wanted.data, f.blocks = (<-f.requests).Block, slices.Delete(f.blocks, 0, max(len(f.blocks)+1-keptBlocks, 0))
	}
	f.blocks = append(f.blocks, wanted)
	return wanted.data
}
