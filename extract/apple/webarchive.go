package apple

import (
	"context"
	"path"
	"strings"

	"howett.net/plist"

	"garage/extract/html"
	"garage/internal/corpus"
)

const maxFrames = 1000

type webArchive struct {
	Main struct {
		Data     []byte `plist:"WebResourceData"`
		Type     string `plist:"WebResourceMIMEType"`
		Encoding string `plist:"WebResourceTextEncodingName"`
		URL      string `plist:"WebResourceURL"`
	} `plist:"WebMainResource"`
	Frames []frame `plist:"WebSubframeArchives"`
}

// frame is decoded on demand, as a property list can name one value many times at every depth.
type frame struct{ decode func(any) error }

func (f *frame) UnmarshalPlist(decode func(any) error) error {
	f.decode = decode
	return nil
}

// readWebArchive reads a saved page and its frames. A saved PDF, picture or text file is an attachment.
func readWebArchive(_ context.Context, input corpus.Input) (*corpus.Extraction, error) {
	data, err := input.Head(input.Size())
	if err != nil {
		return nil, err
	}
	queue := make([]frame, 1)
	if _, err := plist.Unmarshal(data, &queue[0]); err != nil || queue[0].decode == nil {
		return nil, corpus.Refuse(corpus.Failed, "the file is truncated or damaged")
	}
	var pages [][]byte
	var attachments []corpus.Attachment
	var caveat string
	for count, size := 0, 0; len(queue) > 0; count, queue = count+1, queue[1:] {
		if count == maxFrames || size > len(data)+corpus.MaxTextBytes {
			caveat = "partial: it has more frames than are read"
			break
		}
		var archive webArchive
		if queue[0].decode == nil || queue[0].decode(&archive) != nil {
			caveat = "partial: the file is damaged"
		}
		queue = append(queue, archive.Frames[:min(len(archive.Frames), maxFrames)]...)
		main := archive.Main
		size += len(main.Data)
		if strings.Contains(main.Type, "html") {
			pages = append(pages, input.Decode(main.Data, main.Encoding))
		} else if len(main.Data) > 0 {
			address, _, _ := strings.Cut(main.URL, "?")
			attachments = append(attachments, corpus.Attachment{Name: path.Base(address), Data: main.Data})
		}
	}
	e := html.ReadFrames(pages)
	e.Attachments, e.Caveat = attachments, caveat
	return e, nil
}
