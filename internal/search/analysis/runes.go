package analysis

import (
	"strings"
	"sync/atomic"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// role is what a character does in a word.
type role uint8

const (
	separator role = iota
	lower          // and letters that have no case
	upper
	digit
	joiner    // the underscore and the zero-width non-joiner
	mark      // belongs to the character before it
	character // is a word by itself, in scripts that are written without spaces
)

type runeInfo struct {
	role   role
	folded string
}

const zeroWidthNonJoiner = '\u200c'

// runePages caches runeInfo, 256 characters at a time.
var runePages [unicode.MaxRune>>8 + 1]atomic.Pointer[[256]runeInfo]

func infoOf(r rune) *runeInfo {
	page := runePages[r>>8].Load()
	if page == nil {
		page = new([256]runeInfo)
		for i := range page {
			page[i] = describe(r&^0xff + rune(i))
		}
		runePages[r>>8].Store(page)
	}
	return &page[r&0xff]
}

func describe(r rune) runeInfo {
	switch {
	case r == '_':
		return runeInfo{joiner, "_"}
	case r == zeroWidthNonJoiner:
		return runeInfo{joiner, ""}
	case unicode.Is(ignored, r):
		return runeInfo{mark, ""}
	case unicode.Is(emoji, r):
		return runeInfo{character, string(r)}
	case !isWordRune(r):
		return runeInfo{}
	}
	info := runeInfo{lower, foldRune(r)}
	switch {
	case unicode.IsMark(r) || unicode.Is(trailing, r) || info.folded == "":
		info.role = mark
	case unicode.IsDigit(r):
		info.role = digit
	case unicode.In(r, ideographic...) || unicode.In(r, unspacedAlphabets...):
		info.role = character
	case unicode.IsNumber(r):
		info.role = digit
	case unicode.IsUpper(r):
		info.role = upper
	}
	return info
}

func isWordRune(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M) }

// foldRune leaves its result decomposed, so composed and decomposed text give the same terms.
func foldRune(r rune) string {
	var folded strings.Builder
	for _, r := range norm.NFKD.String(cases.Fold().String(norm.NFKD.String(string(r)))) {
		switch {
		case unicode.Is(ignored, r) || !isWordRune(r):
		case unicode.IsDigit(r):
			folded.WriteRune('0' + digitValue(r))
		case sameLetter[r] != "":
			folded.WriteString(sameLetter[r])
		default:
			folded.WriteRune(r)
		}
	}
	return folded.String()
}

// digitValue relies on Unicode encoding every set of decimal digits as a run from zero.
func digitValue(r rune) rune {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return (r - zero) % 10
}

// sameLetter unifies what decomposition does not.
var sameLetter = map[rune]string{
	'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'ħ': "h", 'ı': "i", 'æ': "ae", 'œ': "oe", 'þ': "th",
	'ي': "ی", 'ى': "ی", 'ك': "ک", 'ة': "ه", 'ە': "ه", 'ہ': "ه", 'ھ': "ه", 'ٱ': "ا",
}

var (
	ideographic = []*unicode.RangeTable{
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo,
		ranges(0x30fc, 0x30fc, 0xff70, 0xff70), // the long-vowel sign, which belongs to no one script
	}
	unspacedAlphabets = []*unicode.RangeTable{unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar}

	// trailing holds Hangul's vowel and final jamo, and the half-width voicing signs.
	trailing = ranges(0x1160, 0x11ff, 0xff9e, 0xff9f)
	emoji    = ranges(0x2600, 0x27bf, 0x1f300, 0x1f3fa, 0x1f400, 0x1faff)

	// ignored holds accents, Hebrew and Arabic vowel signs, tatweel and invisible formatting.
	ignored = ranges(
		0x00ad, 0x00ad, 0x0300, 0x036f, 0x0591, 0x05bd, 0x05bf, 0x05bf, 0x05c1, 0x05c2, 0x05c4, 0x05c5, 0x05c7, 0x05c7,
		0x0610, 0x061a, 0x061c, 0x061c, 0x0640, 0x0640, 0x064b, 0x065f, 0x0670, 0x0670, 0x06d6, 0x06dc, 0x06df, 0x06ed,
		0x1ab0, 0x1aff, 0x1dc0, 0x1dff, 0x200d, 0x200f, 0x202a, 0x202e, 0x2060, 0x2060, 0x20d0, 0x20ff,
		0xfe00, 0xfe0f, 0xfe20, 0xfe2f, 0xfeff, 0xfeff,
	)
)

// ranges takes ascending pairs of first and last characters.
func ranges(bounds ...uint32) *unicode.RangeTable {
	table := new(unicode.RangeTable)
	for i := 0; i < len(bounds); i += 2 {
		table.R32 = append(table.R32, unicode.Range32{Lo: bounds[i], Hi: bounds[i+1], Stride: 1})
	}
	return table
}

// Fold folds the letters and digits of text as terms are folded, and keeps everything between them.
func Fold(text string) string {
	var folded strings.Builder
	folded.Grow(len(text))
	for _, r := range text {
		if info := infoOf(r); info.role == separator {
			folded.WriteRune(r)
		} else {
			folded.WriteString(info.folded)
		}
	}
	return folded.String()
}
