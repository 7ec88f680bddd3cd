//go:build cgo

package ocr_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"

	"garage/extract/extracttest"
	"garage/extract/ocr"
	"garage/internal/corpus"
)

const letter = "Invoice for garden tools\nPayment is due on Friday"

var engine = sync.OnceValue(func() *ocr.Engine { return must(ocr.New([]string{"eng"})) })

// TestMain starts again without OpenMP's threads, which make Tesseract many times slower on a busy machine.
func TestMain(m *testing.M) {
	if os.Getenv("OMP_THREAD_LIMIT") == "" {
		must(0, os.Setenv("OMP_THREAD_LIMIT", "1"))
		panic(syscall.Exec(must(os.Executable()), os.Args, os.Environ()))
	}
	m.Run()
}

func expect(t *testing.T, name string, p corpus.Picture, want string) {
	t.Helper()
	got, err := engine().Read(t.Context(), p)
	if err != nil || strings.ReplaceAll(got, "\n\n", "\n") != want {
		t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
	}
}

func TestSamples(t *testing.T) {
	for _, sample := range extracttest.Samples(t, "png", "jpg", "tiff", "heic") {
		e, err := extracttest.Extract(t, sample.Name, must(os.ReadFile(sample.Path)), engine().Read)
		if refusal, ok := errors.AsType[*corpus.RefusalError](err); ok && refusal.Outcome == sample.Outcome {
			continue
		}
		if err != nil || sample.Outcome != corpus.Indexed || !extracttest.Holds(string(e.Text), sample.Phrase) {
			t.Errorf("%s: want %s with %q; the error is %v", sample.Name, sample.Outcome, sample.Phrase, err)
		}
	}
}

func TestAnyTurnIsReadUpright(t *testing.T) {
	for _, degrees := range []float64{0, 90, 180, 270, 4, -9, 96, 175, 263} {
		for _, text := range []string{letter, "Harbour"} {
			expect(t, fmt.Sprint(degrees), corpus.Picture{Image: turned(printed(text), degrees, 1)}, text)
		}
	}
}

func TestAnySizeIsRead(t *testing.T) {
	expect(t, "tiny", corpus.Picture{Image: lettered(letter, 12, color.Black, color.White)}, letter)
	expect(t, "huge", corpus.Picture{Image: lettered("Harbour", 400, color.Black, color.White)}, "Harbour")
	for _, size := range []image.Point{{0, 0}, {1, 1}, {1, 40_000}, {40_000, 3}} {
		expect(t, size.String(), corpus.Picture{Image: image.NewGray(image.Rectangle{Max: size})}, "")
	}
}

func TestAnyGroundIsRead(t *testing.T) {
	shadowed := redrawn(image.NewGray, printed(letter))
	for i, v := range shadowed.Pix {
		shadowed.Pix[i] = byte(int(v) * (70 + 185*(i%shadowed.Stride)/shadowed.Stride) / 255)
	}
	for name, picture := range map[string]image.Image{
		"dark":           lettered(letter, 28, color.White, color.Gray{30}),
		"faint":          lettered(letter, 28, color.Gray{170}, color.Gray{230}),
		"black on clear": lettered(letter, 28, color.Black, color.Transparent),
		"white on clear": lettered(letter, 28, color.White, color.Transparent),
		"shadowed":       shadowed,
	} {
		expect(t, name, corpus.Picture{Encoded: asPNG(picture)}, letter)
	}
}

func TestLightAndDarkTextOnOnePage(t *testing.T) {
	screen := printed(letter + "\n\n\n\n")
	button := lettered("Cancel order", 20, color.White, color.Black)
	draw.Draw(screen, button.Rect.Add(image.Pt(40, 180)), button, image.Point{}, draw.Src)
	expect(t, "screenshot", corpus.Picture{Image: screen}, letter+"\nCancel order")
}

func TestAPhotoGivesOnlyItsSign(t *testing.T) {
	for seed := range uint64(4) {
		photo := scenery(seed)
		expect(t, fmt.Sprint("bare ", seed), corpus.Picture{Image: photo}, "")
		sign := lettered("Harbour Street", 24, color.White, color.RGBA{0, 80, 30, 255})
		draw.Draw(photo, sign.Rect.Add(image.Pt(500, 90)), sign, image.Point{}, draw.Src)
		expect(t, fmt.Sprint("signed ", seed), corpus.Picture{Image: photo}, "Harbour Street")
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := engine().Read(ctx, corpus.Picture{Image: printed(letter)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestMissingLanguageNamesTheRemedy(t *testing.T) {
	for language, want := range map[string]string{"klingon": "no data for klingon; run: ", "de": `called "deu"`} {
		if _, err := ocr.New([]string{"eng", language}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", language, err)
		}
	}
}
