// Package codepage turns text into UTF-8 for the formats that name its encoding by a Windows number.
package codepage

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"garage/internal/corpus"
)

// Page is the number of a Windows code page. Zero means that the file declares none.
type Page uint16

// The pages that formats treat specially.
const (
	Symbol   Page = 42
	UTF16    Page = 1200
	Western  Page = 1252
	MacRoman Page = 10000
	UTF8     Page = 65001
)

var encodings = map[Page]encoding.Encoding{
	437: charmap.CodePage437, 850: charmap.CodePage850, 852: charmap.CodePage852, 855: charmap.CodePage855,
	858: charmap.CodePage858, 860: charmap.CodePage860, 862: charmap.CodePage862, 863: charmap.CodePage863,
	865: charmap.CodePage865, 866: charmap.CodePage866, 874: charmap.Windows874,
	932: japanese.ShiftJIS, 936: simplifiedchinese.GBK, 949: korean.EUCKR, 950: traditionalchinese.Big5,
	1250: charmap.Windows1250, 1251: charmap.Windows1251, Western: charmap.Windows1252, 1253: charmap.Windows1253,
	1254: charmap.Windows1254, 1255: charmap.Windows1255, 1256: charmap.Windows1256, 1257: charmap.Windows1257,
	1258: charmap.Windows1258, MacRoman: charmap.Macintosh, 10001: japanese.ShiftJIS, 10002: traditionalchinese.Big5,
	10003: korean.EUCKR, 10007: charmap.MacintoshCyrillic, 10008: simplifiedchinese.GBK,
	20866: charmap.KOI8R, 28591: charmap.ISO8859_1, 28592: charmap.ISO8859_2, 28605: charmap.ISO8859_15,
	32768: charmap.Macintosh, 32769: charmap.Windows1252, 54936: simplifiedchinese.GB18030, UTF8: unicode.UTF8,
	UTF16: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
}

var charsets = map[int]Page{
	0: Western, 2: Symbol, 77: MacRoman, 78: 10001, 79: 10003, 80: 10008, 81: 10002, 89: 10007, 128: 932, 129: 949,
	134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874,
	238: 1250, 254: 437, 255: 850,
}

// OfCharset returns the page of a font's character set, or zero if the set leaves that to the document.
func OfCharset(charset int) Page { return charsets[charset] }

// Decode returns data as UTF-8, perhaps without a copy. An undeclared or unknown page is left to the input.
func (p Page) Decode(input corpus.Input, data []byte) []byte {
	isHigh := func(c byte) bool { return c >= utf8.RuneSelf }
	known, ok := encodings[p]
	switch {
	case p != UTF16 && !slices.ContainsFunc(data, isHigh):
		return data
	case p == Symbol:
		// The upper half of a symbol font is bullets and ornaments.
		return slices.DeleteFunc(slices.Clone(data), isHigh)
	case !ok:
		return input.Decode(data, "")
	}
	text, _ := known.NewDecoder().Bytes(data) // These decoders replace what they cannot read.
	return text
}
