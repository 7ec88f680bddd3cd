package cellformat_test

import (
	"testing"

	"garage/extract/internal/cellformat"
)

const accounting = `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`

var cases = []struct {
	value      float64
	code, want string
}{
	{4111111111111, "General", "4111111111111"}, {0.1 + 0.2, "", "0.3"}, {-1.0 / 3, "General", "-0.333333333"},
	{2.5, `General" kg"`, "2.5 kg"}, {12, "@", "12"}, {1.005, "0.00", "1.01"}, {2.5, "0", "3"}, {-0.001, "0.00", "0.00"},
	{-1234567.891, "#,##0.00", "-1,234,567.89"}, {999.999, "#,##0.00", "1,000.00"}, {0.5, "#.##", ".5"}, {12.5, ".00", "12.50"},
	{0.256, "0.0%", "25.6%"}, {1234567, `0.0,,"M"`, "1.2M"}, {1234567, "#,##0,", "1,235"}, {2134, "00000", "02134"},
	{1234.5, accounting, "$1,234.50"}, {-3, accounting, "$(3.00)"}, {0, accounting, "$-"}, {0, "0.0;(0.0)", "0.0"},
	{-7, "0;[Red]-0", "-7"}, {7, ";;;", "7"}, {0, "0;-0;;@", ""}, {-7, "0;@", "-7"}, {9.5, `#,##0.00\ [$€-407]`, "9.50 €"},
	{5551234, `[<=9999999]###\-####;(###) ###-####`, "555-1234"}, {2125551234, `[<=9999999]###\-####;(###) ###-####`, "(212) 555-1234"},
	{12345, "0.00E+00", "1.23E+04"}, {0.00012, "0.0E+0", "1.2E-4"}, {12345, "##0.0E+0", "12.3E+3"}, {9999, "0.0E+0", "1.0E+4"},
	{1.75, "# ?/?", "1 3/4"}, {0.3, "# ?/8", "2/8"}, {2, "# ??/??", "2"}, {1.5, "?/?", "3/2"},
	{45366, "dd.mm.yyyy", "15.03.2024"}, {45366, `[$-F800]dddd\,\ mmmm\ d\,\ yyyy`, "Friday, March 15, 2024"},
	{45366, `yyyy"年"m"月"d"日";@`, "2024年3月15日"}, {45366.75, "M/D/YY h:mm AM/PM", "3/15/24 6:00 PM"},
	{1, "yyyy-mm-dd", "1900-01-01"}, {61, "yyyy-mm-dd", "1900-03-01"}, {-1, "yyyy", "-1"},
	{1.5, "[h]:mm:ss", "36:00:00"}, {61.25 / 86400, "mm:ss.00", "01:01.25"}, {0.999999999, "hh:mm:ss", "00:00:00"},
	{45366, cellformat.Builtin(14), "2024-03-15"}, {0.5, cellformat.Builtin(9), "50%"}, {0.5, cellformat.Builtin(300), "0.5"},
}

func TestFormat(t *testing.T) {
	for _, c := range cases {
		if got := cellformat.Format(c.value, c.code, false); got != c.want {
			t.Errorf("%v as %s is %q, want %q", c.value, c.code, got, c.want)
		}
	}
	if got := cellformat.Format(43904, "d-mmm-yyyy", true); got != "15-Mar-2024" {
		t.Errorf("a date counted from 1904 is %q", got)
	}
}

func FuzzFormat(f *testing.F) {
	for _, c := range cases {
		f.Add(c.value, c.code)
	}
	f.Fuzz(func(t *testing.T, value float64, code string) {
		if got := cellformat.Format(value, code, false); len(got) > 500*(len(code)+1) {
			t.Errorf("%v as %q takes %d bytes", value, code, len(got))
		}
	})
}
