package container

import (
	"bytes"
	"encoding/binary"
	"path"
	"strings"

	"garage/extract/internal/ole"
	"garage/internal/corpus"
)

// unwrap returns the file in an OLE object. One that holds no file, such as an equation or a control, gives no data.
func (c *Container) unwrap(object corpus.Attachment) corpus.Attachment {
	input := c.Input
	input.Blob = corpus.BlobOf(object.Data)
	storage, err := ole.Open(input)
	if err != nil {
		return corpus.Attachment{}
	}
	stem := strings.TrimSuffix(object.Name, path.Ext(object.Name))
	// The attachment's own outcome tells of damage.
	switch {
	case storage.Has("WordDocument"):
		return corpus.Attachment{Name: stem + ".doc", Data: object.Data}
	case storage.Has("Workbook"):
		return corpus.Attachment{Name: stem + ".xls", Data: object.Data}
	case storage.Has("PowerPoint Document"):
		return corpus.Attachment{Name: stem + ".ppt", Data: object.Data}
	case storage.Has("Package"):
		return corpus.Attachment{Name: stem, Data: storage.Stream("Package")}
	case storage.Has("package_stream"):
		return corpus.Attachment{Name: stem, Data: storage.Stream("package_stream")}
	}
	if data := storage.Stream("Contents"); bytes.HasPrefix(data, []byte("%PDF-")) {
		return corpus.Attachment{Name: stem + ".pdf", Data: data}
	}
	return packagedFile(storage.Stream("Ole10Native"))
}

// packagedFile reads a file that was dragged into a document: after six bytes come its label, its path,
// eight bytes, a temporary path, its length and its data. The strings end in a zero byte.
func packagedFile(stream []byte) corpus.Attachment {
	afterString := func(skipped int) []byte {
		text, rest, _ := bytes.Cut(stream[min(skipped, len(stream)):], []byte{0})
		stream = rest
		return text
	}
	if len(stream) < 6 || binary.LittleEndian.Uint16(stream[4:]) != 2 {
		return corpus.Attachment{}
	}
	afterString(6)
	source := afterString(0)
	afterString(8)
	if len(stream) < 4 || int64(binary.LittleEndian.Uint32(stream)) > int64(len(stream)-4) {
		return corpus.Attachment{}
	}
	name := source[bytes.LastIndexAny(source, `\/`)+1:]
	return corpus.Attachment{Name: strings.ToValidUTF8(string(name), "_"), Data: stream[4:][:binary.LittleEndian.Uint32(stream)]}
}
