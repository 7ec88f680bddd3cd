package main

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"garage/extract/extracttest"
	"garage/internal/api"
	"garage/internal/corpus"
)

var ocrDir string

var buildOCR = sync.OnceValue(func() (err error) {
	if ocrDir, err = os.MkdirTemp("", "garage-ocr-"); err != nil {
		return err
	}
	if out, err := exec.Command("go", "build", "-o", ocrDir, "../garage-ocr").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
})

// ocrFolder returns a folder on the user's PATH, and a function that installs the OCR program in it.
func (u *user) ocrFolder() (install func()) {
	folder := u.TempDir()
	u.env = append(u.env, "PATH="+folder+":/usr/bin:/bin")
	return func() {
		must(u.T, buildOCR())
		must(u.T, os.Symlink(filepath.Join(ocrDir, "garage-ocr"), filepath.Join(folder, "garage-ocr")))
	}
}

func pictureOf(t *testing.T, words string) string {
	t.Helper()
	parsed, err := opentype.Parse(goregular.TTF)
	must(t, err)
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 40, DPI: 72})
	must(t, err)
	canvas := image.NewGray(image.Rect(0, 0, 900, 200))
	draw.Draw(canvas, canvas.Bounds(), image.White, image.Point{}, draw.Src)
	(&font.Drawer{Dst: canvas, Src: image.Black, Face: face, Dot: fixed.P(40, 110)}).DrawString(words)
	var encoded bytes.Buffer
	must(t, png.Encode(&encoded, canvas))
	return encoded.String()
}

func TestPicturesWaitUntilOCRCanRun(t *testing.T) {
	u := newUser(t)
	install := u.ocrFolder()
	u.write("receipt.png", pictureOf(t, "Receipt for one yellow bicycle"))
	u.write("blank.png", pictureOf(t, ""))
	u.write("photos.zip", zipOf(t, map[string]string{"inner.zip": zipOf(t, map[string]string{"sign.png": pictureOf(t, "Harbour closed on Sundays")})}))

	expectText(t, u.run("index", u.dir), "3 files wait for OCR", "garage-ocr is missing", "make install")
	expectText(t, u.run("why", u.path("receipt.png")), "waiting", "make install")
	if response := u.search("bicycle"); len(response.GetHits()) != 0 || response.GetWaitingForOcr() != 3 {
		t.Errorf("before OCR the answer is %v", response)
	}

	u.run("config", "set", "watch.poll", "200ms")
	d := u.serve()
	install()
	d.awaitHits("bicycle OR harbour", "photos.zip › inner.zip › sign.png", "receipt.png")
	eventually(t, "the queue is empty", func() bool { return !strings.Contains(u.run("status"), "for OCR") })
	expectText(t, u.run("why", u.path("blank.png")), "no_text")

	u.run("config", "set", "ocr.languages", "xyz")
	eventually(t, "the missing language is named", func() bool { return strings.Contains(u.run("why", u.path("receipt.png")), "xyz") })
	u.expectHits("bicycle", "receipt.png")
	u.run("config", "set", "ocr.enabled", "false")
	eventually(t, "OCR is off", func() bool { return strings.Contains(u.run("why", u.path("blank.png")), "ocr.enabled") })
}

func TestARenamedPictureIsNotReadAgain(t *testing.T) {
	u := newUser(t)
	u.ocrFolder()()
	u.write("a.png", pictureOf(t, "Receipt for one yellow bicycle"))
	u.run("index", u.dir)
	u.env = nil
	u.ocrFolder()
	u.rename("a.png", "b.png")
	u.run("index")
	u.expectHits("bicycle", "b.png")
	expectText(t, u.run("why", u.path("b.png")), "indexed")
}

func TestADocumentsPicturesJoinItsTextLater(t *testing.T) {
	u := newUser(t)
	u.ocrFolder()()
	u.write("a.rtfd/TXT.rtf", fmt.Sprintf(`{\rtf1 Own words{\*\atnauthor Reviewer}\chatn{\*\annotation Check this}\par{\pict\pngblip %x}}`, pictureOf(t, "Receipt for one yellow bicycle")))
	u.write("a.rtfd/part.txt", "attached")
	u.run("index", "--quick", u.dir)
	u.expectHits("own OR attached OR bicycle", "a.rtfd", "a.rtfd › part.txt")
	u.expectHits("bicycle")
	expectText(t, u.run("index"), "OCR then read 1 file")

	u.rename("a.rtfd", "b.rtfd")
	must(t, os.Chtimes(u.path("b.rtfd/TXT.rtf"), time.Now(), time.Now()))
	u.run("index", "--quick")
	u.expectHits("own AND bicycle", "b.rtfd")
	document := asJSON(u, new(api.GetDocumentResponse), "show", u.path("b.rtfd")).GetDocument()
	if comments := document.GetComments(); len(document.GetVersions()) != 1 || len(comments) != 1 ||
		comments[0].GetAuthor() != "Reviewer" || comments[0].GetText() != "Check this" {
		t.Errorf("got %v", document)
	}
}

// TestSamples finds every phrase through search, in every format but mail.
func TestSamples(t *testing.T) {
	samples := extracttest.Samples(t)
	u := newUser(t)
	u.ocrFolder()()
	root := strings.TrimSuffix(samples[0].Path, samples[0].Name)
	u.run("index", root)
	d := u.serve()
	found, needEncoding := 0, 0
	for _, sample := range samples {
		if folder, _, _ := strings.Cut(sample.Name, "/"); slices.Contains([]string{"eml", "emlx", "maildir", "mbox", "msg"}, folder) {
			continue
		}
		path, err := filepath.EvalSymlinks(sample.Path)
		must(t, err)
		why, err := d.Explain(t.Context(), &api.ExplainRequest{Location: path})
		must(t, err)
		hits, err := d.Search(t.Context(), &api.SearchRequest{Query: `"` + strings.ReplaceAll(sample.Phrase, `"`, " ") + `"`, Limit: 100})
		must(t, err)
		isHit := slices.ContainsFunc(hits.GetHits(), func(hit *api.Hit) bool { return hit.GetPath() == path || slices.Contains(hit.GetAlsoAt(), path) })
		switch {
		case corpus.Outcome(why.GetItem().GetOutcome()) == sample.Outcome && (isHit || sample.Phrase == ""):
			found++
		case strings.Contains(why.GetExplanation(), "--encoding"):
			needEncoding++
		default:
			t.Errorf("%s: want %s with %q in %s, but %v: %s", sample.Name, sample.Outcome, sample.Phrase, sample.Where, why.GetItem().GetOutcome(), why.GetExplanation())
		}
	}
	t.Logf("%d rows hold, and %d are in files whose outcome asks for their encoding", found, needEncoding)
}
