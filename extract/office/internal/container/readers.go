package container

import (
	"errors"
	"io"
)

// metered counts unpacked bytes against the budget.
type metered struct {
	io.Reader
	c *Container
}

func (m metered) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if stop := m.c.charge(int64(n)); stop != nil {
		return 0, stop
	}
	return n, err
}

// charge returns an error if reading must stop. Each megabyte counts as progress.
func (c *Container) charge(bytes int64) error {
	if c.budget>>20 != (c.budget-bytes)>>20 {
		c.Alive()
	}
	if c.budget -= bytes; c.budget < 0 {
		c.fail(errBomb)
	}
	c.fail(c.ctx.Err())
	if c.fatal == nil && c.isFull() {
		return errFull
	}
	return c.fatal
}

// watched tells an error of the disk from a fault of the content, which libraries report alike.
type watched struct {
	blob *io.SectionReader
	c    *Container
}

func (w watched) ReadAt(p []byte, offset int64) (int, error) {
	n, err := w.blob.ReadAt(p, offset)
	if !errors.Is(err, io.EOF) {
		w.c.fail(err)
	}
	return n, err
}

func (c *Container) file() *io.SectionReader {
	return io.NewSectionReader(watched{c.Reader(), c}, 0, c.Size())
}
