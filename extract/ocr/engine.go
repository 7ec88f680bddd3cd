//go:build cgo

package ocr

import (
	"context"
	"strings"

	"github.com/otiai10/gosseract/v2"

	"garage/extract/picture"
	"garage/internal/corpus"
)

// Engine is one Tesseract with its languages loaded. It reads one picture at a time, and lasts as long as its process.
type Engine struct {
	// Alive, if set, is called for each page.
	Alive func()

	tesseract *tesseract
}

// New loads languages by Tesseract's names, such as "deu", and fails with the remedy if one is missing.
// None means English, and the locale's language if its data is installed.
func New(languages []string) (*Engine, error) {
	installed, err := gosseract.GetAvailableLanguages()
	if err != nil {
		return nil, err
	}
	if languages, err = chooseLanguages(languages, installed); err != nil {
		return nil, err
	}
	t, err := startTesseract(languages)
	if err != nil {
		return nil, err
	}
	return &Engine{tesseract: t}, nil
}

// Read returns the text of a picture, which is empty if it has none. Pages are parted by picture.PageBreak, and one
// more at the very end says that pages were left unread. A picture that cannot be decoded is a corpus.RefusalError.
func (e *Engine) Read(ctx context.Context, p corpus.Picture) (string, error) {
	var texts []string
	var damage error
	var decoded, unread bool
	for decode := range pagesOf(p) {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		if len(texts) == corpus.MaxScannedPages {
			return strings.Join(texts, picture.PageBreak) + picture.PageBreak, nil
		}
		if e.Alive != nil {
			e.Alive()
		}
		var text string
		if page, err := decode(); err != nil {
			damage, unread = err, true
		} else if text, err = e.tesseract.readPage(ctx, page); err != nil {
			return "", err
		} else {
			decoded = true
		}
		texts = append(texts, text)
	}
	if !decoded {
		return "", damage
	}
	text := strings.TrimRight(strings.Join(texts, picture.PageBreak), picture.PageBreak)
	if unread {
		text += picture.PageBreak
	}
	return text, nil
}
