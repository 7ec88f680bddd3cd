package html

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"strings"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

// ReadMHTML reads the pages of a web archive in MIME form, as browsers and Office save it.
func ReadMHTML(_ context.Context, input corpus.Input) (*corpus.Extraction, error) {
	data, err := input.Head(input.Size())
	if err != nil {
		return nil, err
	}
	message, err := mail.ReadMessage(bytes.NewReader(bytes.TrimLeft(data, "\uFEFF \r\n")))
	if err != nil {
		return nil, corpus.Refuse(corpus.Failed, "damaged: it does not start with the headers of an MHTML file")
	}
	archive := mimeArchive{input: input}
	damage := archive.read(textproto.MIMEHeader(message.Header), message.Body, 0)
	e := ReadFrames(archive.pages)
	if damage != nil {
		if len(e.Text) == 0 {
			return nil, corpus.Refuse(corpus.Failed, "the file is truncated or damaged")
		}
		compose.AddCaveat(e, "partial: the file is truncated or damaged")
	}
	return e, nil
}

type mimeArchive struct {
	input corpus.Input
	pages [][]byte
}

// read collects the pages in a part, and returns the first fault that it meets.
func (a *mimeArchive) read(header textproto.MIMEHeader, body io.Reader, depth int) (damage error) {
	mediaType, parameters, _ := mime.ParseMediaType(header.Get("Content-Type"))
	if parameters["boundary"] != "" && depth < corpus.MaxContainerDepth {
		for parts := multipart.NewReader(body, parameters["boundary"]); ; {
			part, err := parts.NextRawPart()
			if err == io.EOF { // A wrapped EOF is a missing last boundary.
				return damage
			} else if err != nil {
				return err
			}
			damage = cmp.Or(damage, a.read(part.Header, part, depth+1))
		}
	}
	if !strings.Contains(mediaType, "html") {
		return nil
	}
	switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	}
	page, err := io.ReadAll(io.LimitReader(body, corpus.MaxTextBytes+1))
	a.pages = append(a.pages, a.input.Decode(page, parameters["charset"]))
	return err
}
