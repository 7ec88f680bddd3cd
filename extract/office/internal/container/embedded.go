package container

import (
	"bytes"
	"image"
	_ "image/gif" // These tell an icon by its size.
	_ "image/jpeg"
	_ "image/png"
	"io"
	"path"

	"garage/extract/internal/compose"
	"garage/extract/internal/ole"
	"garage/internal/corpus"
)

type embedded struct {
	pictures      *compose.Pictures
	seen          map[identity]bool
	attachments   []corpus.Attachment
	attachedBytes int
}

// IsNew reports whether a part is there and neither it nor a copy of it has been asked about before.
func (c *Container) IsNew(name string) bool {
	p, ok := c.parts[key(name)]
	if !ok || c.seen[p.identity] {
		return false
	}
	c.seen[p.identity] = true
	return true
}

// Picture returns the text that OCR finds in a part. Icons, repeats and vector drawings have none.
func (c *Container) Picture(name string) []byte {
	if !c.IsNew(name) || !c.mayHoldText(name) {
		return nil
	}
	return c.pictures.Embedded(func() (corpus.Picture, error) {
		data, err := c.load(name)
		return corpus.Picture{Encoded: data}, err
	})
}

func (c *Container) mayHoldText(name string) bool {
	var size image.Config
	err := c.read(name, func(r io.Reader) (err error) {
		size, _, err = image.DecodeConfig(r)
		return err
	})
	if err == nil {
		return !compose.IsIcon(size.Width, size.Height)
	}
	switch path.Ext(key(name)) {
	case ".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".bmp", ".webp", ".heic":
		return true
	}
	return false
}

// Attach makes an embedded file an attachment, taking it out of its OLE wrapper if it has one.
func (c *Container) Attach(name string) {
	if c.attachedBytes > maxPartBytes || !c.IsNew(name) {
		return
	}
	file := corpus.Attachment{Name: path.Base(name), Data: c.Bytes(name)}
	if bytes.HasPrefix(file.Data, []byte(ole.Signature)) {
		file = c.unwrap(file)
	}
	if c.attachedBytes += len(file.Data); len(file.Data) > 0 && c.attachedBytes <= maxPartBytes {
		c.attachments = append(c.attachments, file)
	}
}
