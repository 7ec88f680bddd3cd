package pdf

import (
	"slices"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// appendChars encodes characters as UTF-8, with ordinary letters for the forms that only fonts need.
func appendChars(text []byte, chars []rune) []byte {
	for i := 0; i < len(chars); i++ {
		switch c := chars[i]; {
		case c >= ' ' && c < '\x7F':
			text = append(text, byte(c))
		case utf16.IsSurrogate(c):
			if i+1 < len(chars) && utf16.DecodeRune(c, chars[i+1]) != utf8.RuneError {
				text = utf8.AppendRune(text, utf16.DecodeRune(c, chars[i+1]))
				i++
			}
		case isUnreadable(c):
			text = append(text, ' ')
		case isFontForm(c):
			text = norm.NFKC.AppendString(text, string(c))
		case i+1 < len(chars) && slices.Contains(spacingAccents[:], c):
			if letter, ok := accented(c, chars[i+1]); ok {
				c = letter
				i++
			}
			fallthrough
		default:
			text = utf8.AppendRune(text, c)
		}
	}
	return text
}

func isUnreadable(c rune) bool {
	return unicode.IsControl(c) || c >= '\uE000' && c <= '\uF8FF' || c >= utf8.RuneError && c <= '\uFFFF'
}

// isFontForm matches ligatures, the positional forms of Arabic, and the radicals that share a glyph with a Han character.
func isFontForm(c rune) bool {
	return c >= '\uFB00' && c <= '\uFDFF' || c >= '\uFE70' && c <= '\uFEFC' || c >= '\u2F00' && c <= '\u2FD5'
}

// TeX's older fonts draw an accent and then the letter under it.
var (
	spacingAccents   = [...]rune{'´', '¨', 'ˆ', '˜', '¸', 'ˇ', '˘', '˚', '˝', '˙', '¯'}
	combiningAccents = [...]rune{0x301, 0x308, 0x302, 0x303, 0x327, 0x30C, 0x306, 0x30A, 0x30B, 0x307, 0x304}
)

func accented(accent, letter rune) (rune, bool) {
	if letter == 'ı' {
		letter = 'i'
	}
	composed := []rune(norm.NFC.String(string([]rune{letter, combiningAccents[slices.Index(spacingAccents[:], accent)]})))
	// People also type an acute accent for the apostrophe of "it´s".
	return composed[0], len(composed) == 1 && (accent != '´' || letter != 's' && letter != 'm' && letter != 'l' && letter != 'r')
}
