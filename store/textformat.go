package store

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"

	"garage/internal/corpus"
)

// blockBytes is part of the stored format: the schema repeats it.
const blockBytes = 32 << 10

// The options are constant and valid, so these cannot fail.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(blockBytes))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))
		return decoder
	})
	compressionBuffers = sync.Pool{New: func() any { return new([2 * blockBytes]byte) }}
)

// Text is a text that is ready to be stored.
type Text struct {
	ID corpus.TextID

	storedBytes int
	size        int
	title       string
	authors     []string
	comments    []corpus.Comment
	blocks      []block
}

type block struct {
	data             []byte
	firstChunk       int
	starts, ends     []int32
	contexts, places []string
}

// EncodeText does the costly part of storing a text, so that it can run outside the one writer.
// The result keeps no reference to the extraction's text.
func EncodeText(extraction *corpus.Extraction, chunks []corpus.Chunk) *Text {
	content := extraction.Text
	text := &Text{
		ID: textID(extraction, chunks), size: len(content),
		title: extraction.Title, authors: append([]string{}, extraction.Authors...), comments: extraction.Comments,
	}
	buffer := compressionBuffers.Get().(*[2 * blockBytes]byte)
	defer compressionBuffers.Put(buffer)
	first := 0
	for start := 0; start < len(content); start += blockBytes {
		end := min(start+blockBytes, len(content))
		for first < len(chunks) && chunks[first].End <= start {
			first++
		}
		last := first
		for last < len(chunks) && chunks[last].Start < end {
			last++
		}
		b := describeChunks(chunks[first:last])
		b.firstChunk, b.data = first, append([]byte(nil), compressor().EncodeAll(content[start:end], buffer[:0])...)
		text.blocks = append(text.blocks, b)
		text.storedBytes += len(b.data) + 64*(last-first)
	}
	return text
}

func describeChunks(chunks []corpus.Chunk) block {
	n := len(chunks)
	b := block{starts: make([]int32, n), ends: make([]int32, n), contexts: make([]string, n), places: make([]string, n)}
	for i, chunk := range chunks {
		b.starts[i], b.ends[i], b.contexts[i], b.places[i] = int32(chunk.Start), int32(chunk.End), chunk.Context, chunk.Place
	}
	return b
}

func textID(extraction *corpus.Extraction, chunks []corpus.Chunk) corpus.TextID {
	hash := sha256.New()
	var header []byte
	number := func(n int) { header = binary.AppendUvarint(header, uint64(n)) }
	field := func(s string) { number(len(s)); header = append(header, s...) }
	field(extraction.Title)
	number(len(extraction.Authors))
	for _, author := range extraction.Authors {
		field(author)
	}
	number(len(extraction.Comments))
	for _, comment := range extraction.Comments {
		field(fmt.Sprint(comment.Kind, comment.Start, comment.End, comment.Time.Unix(), comment.Parent, comment.Resolved))
		field(comment.Author)
		field(comment.Anchor)
	}
	number(len(chunks))
	for _, chunk := range chunks {
		number(chunk.Start)
		number(chunk.End)
		field(chunk.Context)
		field(chunk.Place)
		hash.Write(header)
		header = header[:0]
	}
	hash.Write(header)
	hash.Write(extraction.Text)
	return corpus.TextID(hash.Sum(nil))
}
