package container

import (
	"io"

	"garage/extract/internal/compose"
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

func (c *Container) file() *io.SectionReader { return compose.Watch(c.Blob, c.fail) }
