package container

import (
	"bytes"
	"encoding/binary"
	"io"
	"path"
	"strings"

	"github.com/richardlehane/mscfb"

	"garage/internal/corpus"
)

// OLESignature starts a compound file.
const OLESignature = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"

// unwrap returns the file in an OLE object. One that holds no file, such as an equation or a control, gives no data.
func unwrap(object corpus.Attachment) corpus.Attachment {
	storage, err := mscfb.New(bytes.NewReader(object.Data))
	if err != nil {
		return corpus.Attachment{}
	}
	stem := strings.TrimSuffix(object.Name, path.Ext(object.Name))
	for _, stream := range storage.File {
		if len(stream.Path) > 0 || stream.Size > int64(len(object.Data)) {
			continue
		}
		read := func() []byte {
			data, _ := io.ReadAll(stream) // The attachment's own outcome tells of damage.
			return data
		}
		switch strings.ToLower(stream.Name) {
		case "worddocument":
			return corpus.Attachment{Name: stem + ".doc", Data: object.Data}
		case "workbook":
			return corpus.Attachment{Name: stem + ".xls", Data: object.Data}
		case "powerpoint document":
			return corpus.Attachment{Name: stem + ".ppt", Data: object.Data}
		case "package", "package_stream":
			return corpus.Attachment{Name: stem, Data: read()}
		case "contents":
			if data := read(); bytes.HasPrefix(data, []byte("%PDF-")) {
				return corpus.Attachment{Name: stem + ".pdf", Data: data}
			}
		case "ole10native":
			if file := packagedFile(read()); file.Data != nil {
				return file
			}
		}
	}
	return corpus.Attachment{}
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
