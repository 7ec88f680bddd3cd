// Package cellformat shows a spreadsheet's numbers and dates as their format codes say.
// It uses English names and separators, and leaves out padding, fills and colours.
package cellformat

import (
	"bytes"
	"math"
)

// Format shows a value. To show many with one code, use Parse.
func Format(value float64, code string, date1904 bool) string {
	return string(Parse(code).Append(nil, value, date1904))
}

// Append adds the value as it is shown. A value that the code hides or cannot show is added as a plain number.
func (c Code) Append(dst []byte, value float64, date1904 bool) []byte {
	if len(c) == 0 || math.IsNaN(value) || math.IsInf(value, 0) {
		return appendGeneral(dst, value)
	}
	s, shown := c.choose(value)
	start := len(dst)
	switch {
	case len(s.tokens) == 0 && value == 0:
	case len(s.tokens) == 0, s.isDate && (value < 0 || value >= pastLastDay):
		dst = appendGeneral(dst, value)
	case s.isDate:
		dst = s.appendDate(dst, value, date1904)
	default:
		dst = s.appendNumber(dst, shown)
	}
	return append(dst[:start], bytes.TrimSpace(dst[start:])...)
}

// choose drops the sign of a value whose section is for negative numbers alone, as that spells its own.
func (c Code) choose(value float64) (*section, float64) {
	for i := range c {
		s := &c[i]
		switch {
		case s.condition.operator != "":
			if !s.condition.holds(value) {
				continue
			}
			if !s.condition.holds(0) && s.condition.operator[0] == '<' {
				value = math.Abs(value)
			}
			return s, value
		case i == len(c)-1 && (i != 1 || c[0].condition.operator != ""),
			i == 0 && (value > 0 || value == 0 && len(c) == 2):
			return s, value
		case i == 1 && value < 0:
			return s, -value
		}
	}
	return &section{tokens: []token{{kind: general}}}, value
}

// Builtin returns the code that a file refers to by number alone. The short date, which follows the
// reader's locale, is year-month-day, as are the dates of East Asian and Thai editions.
func Builtin(id int) string {
	switch {
	case id >= 0 && id < len(builtins) && builtins[id] != "":
		return builtins[id]
	case id >= 27 && id <= 36, id >= 50 && id <= 58, id >= 71 && id <= 74, id == 81:
		return builtins[14]
	}
	return "General"
}

var builtins = [...]string{
	1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00",
	5: "#,##0;(#,##0)", 6: "#,##0;(#,##0)", 7: "#,##0.00;(#,##0.00)", 8: "#,##0.00;(#,##0.00)",
	9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
	14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
	18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm",
	32: "h:mm", 33: "h:mm:ss",
	37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
	41: "#,##0;(#,##0);-", 42: "#,##0;(#,##0);-", 43: "#,##0.00;(#,##0.00);-", 44: "#,##0.00;(#,##0.00);-",
	45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@",
}
