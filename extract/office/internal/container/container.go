// Package container opens the ZIP file that holds a document's parts. It keeps the limits on unpacking,
// and remembers what went wrong, so that readers go on with whatever can be read.
package container

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"path"
	"strings"

	"github.com/klauspost/compress/zip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"garage/extract/internal/compose"
	"garage/extract/office/internal/xmlscan"
	"garage/internal/corpus"
)

const (
	// maxPartBytes bounds a part that is held in memory.
	maxPartBytes = 256 << 20
	// openCost is charged to the budget for each part that is opened, however small.
	openCost = 4 << 10
	// maxNested bounds the parts that are open at once, each inside the last.
	maxNested    = 16
	encryptedBit = 1
)

var (
	errFull     = errors.New("the text is full")
	errTooLarge = errors.New("it is over 256 MiB long")
	errTooDeep  = errors.New("objects are nested too deep")
	errMissing  = errors.New("it is missing")
	errBomb     = corpus.Refuse(corpus.Failed, "it unpacks to over 1,000 times its size")
)

// Container is an open document. Names of parts have no leading slash, and their case does not matter.
type Container struct {
	corpus.Input
	ctx    context.Context
	isFull func() bool
	parts  map[string]part
	budget int64
	nested int
	// fatal ends all reading; damage is the first fault that cost only some of the text.
	fatal  error
	damage string
	embedded
}

type part struct {
	open func() (io.ReadCloser, error)
	// identity is the same for parts with the same bytes.
	identity identity
}

type identity struct {
	checksum uint32
	size     uint64
}

// Open lists the parts. They seem to end once isFull reports true.
func Open(ctx context.Context, input corpus.Input, isFull func() bool) (*Container, error) {
	c := &Container{Input: input, ctx: ctx, isFull: isFull, parts: map[string]part{}, budget: input.Size() * corpus.MaxUnpackRatio}
	c.pictures, c.seen = compose.NewPictures(ctx, input), map[identity]bool{}
	head, err := input.Head(2)
	if err != nil {
		return nil, err
	}
	archive, _ := zip.NewReader(c.file(), input.Size())
	switch {
	case archive != nil && !c.isInner(archive):
		c.list(archive)
	case string(head) == "PK":
		c.damage = "the file is truncated or damaged: its list of parts is missing"
		c.salvage()
	default:
		c.fail(corpus.Refuse(corpus.Failed, "damaged, or not the kind of document that its name says: it is no ZIP file"))
	}
	return c, c.fatal
}

func (c *Container) list(archive *zip.Reader) {
	for _, file := range archive.File {
		switch {
		case file.Flags&encryptedBit != 0:
			c.fail(compose.ErrPassword)
		case file.UncompressedSize64 > uint64(c.budget):
			c.fail(errBomb)
		}
		c.parts[key(file.Name)] = part{file.Open, identity{file.CRC32, file.UncompressedSize64}}
	}
}

func key(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// Has reports whether there is a part of that name.
func (c *Container) Has(name string) bool {
	_, ok := c.parts[key(name)]
	return ok
}

// Resolve returns the name of the part that a reference in another part leads to.
func (c *Container) Resolve(from, reference string) string {
	name, _, _ := strings.Cut(strings.ReplaceAll(reference, `\`, "/"), "#")
	if !path.IsAbs(name) {
		name = path.Join("/", path.Dir(from), name)
	}
	if plain, err := url.PathUnescape(name); err == nil && !c.Has(name) {
		name = plain
	}
	return name[1:]
}

// Scan calls read on the root element of a part. The name "" is passed over, but a missing part is damage.
func (c *Container) Scan(name string, read func(*xmlscan.Scanner)) {
	if name == "" {
		return
	}
	c.note(name, c.read(name, func(r io.Reader) error {
		return xmlscan.Scan(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), read)
	}))
}

// ScanOptional is like Scan, for a part that need not be there.
func (c *Container) ScanOptional(name string, read func(*xmlscan.Scanner)) {
	if c.Has(name) {
		c.Scan(name, read)
	}
}

// Bytes returns as much of a part as can be read.
func (c *Container) Bytes(name string) []byte {
	data, err := c.load(name)
	c.note(name, err)
	return data
}

func (c *Container) load(name string) (data []byte, err error) {
	err = c.read(name, func(r io.Reader) error {
		if data, err = io.ReadAll(io.LimitReader(r, maxPartBytes)); len(data) == maxPartBytes {
			return errTooLarge
		}
		return err
	})
	return data, err
}

func (c *Container) read(name string, read func(io.Reader) error) error {
	p, ok := c.parts[key(name)]
	if !ok {
		return errMissing
	}
	if err := c.charge(openCost); err != nil {
		return err
	}
	if c.nested == maxNested {
		return errTooDeep
	}
	c.nested++
	defer func() { c.nested-- }()
	r, err := p.open()
	if err != nil {
		return err
	}
	defer r.Close()
	return read(metered{r, c})
}

func (c *Container) note(name string, err error) {
	if err != nil && !errors.Is(err, errFull) {
		c.Lose("the file is damaged in " + name + ": " + err.Error())
	}
}

// Lose says why some of the text is missing, unless a reason is known.
func (c *Container) Lose(reason string) { c.damage = cmp.Or(c.damage, reason) }

func (c *Container) fail(err error) { c.fatal = cmp.Or(c.fatal, err) }

// Finish adds what is embedded and what was lost to an extraction, or says why there is none.
func (c *Container) Finish(e *corpus.Extraction) (*corpus.Extraction, error) {
	if err := cmp.Or(c.fatal, c.pictures.Finish(e)); err != nil {
		return nil, err
	}
	e.Attachments = c.attachments
	if c.attachedBytes > maxPartBytes {
		compose.AddCaveat(e, "partial: only the first 256 MiB of embedded files were read")
	}
	return compose.Salvage(e, c.damage)
}
