//go:build cgo

package ocr

import (
	"image"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/otiai10/gosseract/v2"
)

// paragraph makes rows of words. A space parts two words by a space's width, and a bar by a hair's.
func paragraph(text string) []textRow {
	var rows []textRow
	for line := range strings.SplitSeq(text, "\n") {
		row, x := textRow{continues: len(rows) > 0}, 0
		for spaced := range strings.SplitSeq(line, " ") {
			for piece := range strings.SplitSeq(spaced, "|") {
				box := image.Rect(x, 0, x+30*utf8.RuneCountInString(piece), 30)
				row.words, x = append(row.words, word{BoundingBox: gosseract.BoundingBox{Word: piece, Box: box}}), box.Max.X+5
			}
			x += 12
		}
		rows = append(rows, row)
	}
	return rows
}

func TestLayOut(t *testing.T) {
	for read, want := range map[string]string{
		"an impor-\ntant word":   "an important word",
		"north-\nEast, 3-\nfold": "north-\nEast, 3-\nfold",
		"a dash -\nstays":        "a dash -\nstays",
		"今天 下午 ， 开\n会 Go 语言":     "今天下午，开会 Go 语言",
		"コー ヒー を 飲む":             "コーヒーを飲む",
		"오늘 회|의|는 서|울|에서":        "오늘 회의는 서울에서",
	} {
		if got := layOut(paragraph(read)); got != want {
			t.Errorf("%q: got %q, want %q", read, got, want)
		}
	}
}

func TestDefaultLanguagesFollowTheLocale(t *testing.T) {
	installed := []string{"chi_sim", "chi_tra", "deu", "eng", "fas", "nor"}
	for locale, want := range map[string][]string{
		"": {"eng"}, "C.UTF-8": {"eng"}, "POSIX": {"eng"}, "en_GB.UTF-8": {"eng"}, "fr_FR.UTF-8": {"eng"},
		"de_AT@euro": {"deu", "eng"}, "zh_TW.UTF-8": {"chi_tra", "eng"}, "zh_CN": {"chi_sim", "eng"},
		"fa_IR": {"fas", "eng"}, "nb_NO.UTF-8": {"nor", "eng"},
	} {
		t.Setenv("LC_ALL", "")
		t.Setenv("LC_MESSAGES", "")
		t.Setenv("LANG", locale)
		if got, err := chooseLanguages(nil, installed); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v; want %v", locale, got, err, want)
		}
	}
	if _, err := chooseLanguages(nil, nil); err == nil || !strings.Contains(err.Error(), "no data for eng; run: ") {
		t.Errorf("with no data: got %v", err)
	}
}
