package apple

import (
	"bytes"
	"slices"
	"strings"

	"github.com/klauspost/compress/snappy"
	"google.golang.org/protobuf/encoding/protowire"
)

type objectID uint64

// kind is the number of an object's message type.
type kind uint64

const (
	kindShowOrWorkbook  kind = 1
	kindFormSheet       kind = 3
	kindPlaceholder     kind = 7
	kindOldPlaceholder  kind = 12
	kindCaption         kind = 633
	kindAttachment      kind = 2003
	kindShape           kind = 2011
	kindStickyNote      kind = 2014
	kindPlaceholderText kind = 2031
	kindImage           kind = 3005
	kindMovie           kind = 3007
	kindGroup           kind = 3008
	kindChart           kind = 5021
	kindTable           kind = 6000
	kindInlineTable     kind = 6007
	kindPagesDocument   kind = 10000
)

type object struct {
	kind kind
	message
}

// objects are the content of a document's IWA files, which refer to one another by number.
type objects map[objectID]object

// get returns the object that a reference names, or an empty one.
func (o objects) get(reference message) object { return o[reference.target()] }

// take is get for content, which is read once however often it is referred to. That also ends any loop.
func (o objects) take(reference message) object {
	taken := o.get(reference)
	delete(o, reference.target())
	return taken
}

func loadObjects(b *bundle, alive func()) objects {
	if index := b.find("Index.zip"); index != nil {
		data := b.read(index)
		b.list(bytes.NewReader(data), int64(len(data)))
	}
	loaded := objects{}
	for _, file := range b.files {
		// The log of a shared document's edits has another compression, and no current text.
		if strings.HasSuffix(file.Name, ".iwa") && !strings.Contains(file.Name, "OperationStorage") {
			loaded.add(b, unframe(b, b.read(file)))
			alive()
		}
	}
	return loaded
}

// unframe joins an IWA file's Snappy blocks, each of which follows a zero and three bytes of length.
func unframe(b *bundle, framed []byte) (stream []byte) {
	for len(framed) >= 4 && framed[0] == 0 {
		end := 4 + (int(framed[1]) | int(framed[2])<<8 | int(framed[3])<<16)
		if end > len(framed) {
			break
		}
		size, err := snappy.DecodedLen(framed[4:end])
		if err != nil || !b.spend(size) {
			break
		}
		stream = slices.Grow(stream, size)
		if _, err := snappy.Decode(stream[len(stream):len(stream)+size], framed[4:end]); err != nil {
			break
		}
		stream, framed = stream[:len(stream)+size], framed[end:]
	}
	b.damaged = b.damaged || len(framed) > 0
	return stream
}

// add reads a stream of objects. Each is a header that lists its messages, of which the first is its content.
func (o objects) add(b *bundle, stream []byte) {
	const identifier, messages, messageType, messageLength = 1, 2, 1, 3
	const entryBytes = 64
	for len(stream) > 0 && b.spend(entryBytes) {
		header, length := protowire.ConsumeBytes(stream)
		if length < 0 {
			b.damaged = true
			return
		}
		stream = stream[length:]
		id := objectID(message(header).number(identifier))
		for info := range message(header).all(messages) {
			size := info.number(messageLength)
			if size > uint64(len(stream)) {
				b.damaged = true
				return
			}
			if _, known := o[id]; !known && id != 0 {
				o[id] = object{kind(info.number(messageType)), stream[:size]}
			}
			stream = stream[size:]
		}
	}
}
