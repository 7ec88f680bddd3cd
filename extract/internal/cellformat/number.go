package cellformat

import (
	"bytes"
	"math"
	"slices"
	"strconv"
)

// appendGeneral shows ten digits as a default column does, but all of a whole number, which is often an identifier.
func appendGeneral(dst []byte, value float64) []byte {
	switch size := math.Abs(value); {
	case size < 1e15 && value == math.Trunc(value):
		return strconv.AppendInt(dst, int64(value), 10)
	case size >= 1e-9 && size < 1e15:
		decimals := max(1, 9-max(0, int(math.Log10(size))))
		dst = strconv.AppendFloat(dst, value, 'f', decimals, 64)
		return bytes.TrimSuffix(bytes.TrimRight(dst, "0"), []byte("."))
	}
	return strconv.AppendFloat(dst, value, 'G', 6, 64)
}

func (s *section) appendNumber(dst []byte, value float64) []byte {
	start, size := len(dst), math.Abs(value)*math.Pow10(2*count(s.tokens, percent))
	if at := index(s.tokens, exponent); at < len(s.tokens) {
		dst = appendScientific(dst, size, s.tokens[:at], s.tokens[at].text, s.tokens[at+1:])
	} else if at := index(s.tokens, slash); at > 0 && at < len(s.tokens)-1 && s.tokens[at-1].kind == digit && isDigit(s.tokens[at+1]) {
		dst = appendFraction(dst, size, s.tokens[:at], s.tokens[at+1:])
	} else {
		dst = appendDecimal(dst, size, s.tokens)
	}
	if value < 0 && bytes.ContainsAny(dst[start:], "123456789") {
		dst = slices.Insert(dst, start, '-')
	}
	return dst
}

func appendDecimal(dst []byte, size float64, tokens []token) []byte {
	at := index(tokens, point)
	whole, fraction := tokens[:at], tokens[at:]
	// A comma between digits groups them; one after the last digit divides by a thousand.
	grouped, commas := false, 0
	for i, t := range tokens {
		switch {
		case t.kind == comma && i > 0 && (tokens[i-1].kind == digit || tokens[i-1].kind == comma):
			commas++
		case t.kind == digit && i < at:
			grouped, commas = grouped || commas > 0, 0
		}
	}
	decimals := count(fraction, digit)
	var buffer [32]byte
	digits := appendRounded(buffer[:0], size/math.Pow10(3*commas), decimals)
	dst = appendWhole(dst, size, digits[:len(digits)-decimals], whole, grouped)
	if len(fraction) > 0 && count(whole, digit)+count(whole, general) == 0 && decimals > 0 {
		dst = append(dst, digits[:len(digits)-decimals]...)
	}
	digits = bytes.TrimRight(digits[len(digits)-decimals:], "0")
	for _, t := range fraction {
		switch {
		case t.kind == digit && len(digits) > 0:
			dst, digits = append(dst, digits[0]), digits[1:]
		case t.kind != comma && (t.kind != digit || t.text == "0"):
			dst = append(dst, t.text...)
		}
	}
	return dst
}

// appendWhole fills the placeholders from the right. The first takes all digits that are left.
func appendWhole(dst []byte, size float64, digits []byte, tokens []token, grouped bool) []byte {
	place := count(tokens, digit)
	first := true
	for _, t := range tokens {
		switch t.kind {
		case digit:
			from := place
			if first {
				from, first = max(place, len(digits)), false
			}
			for p := from; p >= place; p-- {
				switch {
				case p <= len(digits):
					dst = append(dst, digits[len(digits)-p])
				case t.text == "0":
					dst = append(dst, '0')
				default:
					continue
				}
				if grouped && p > 1 && p%3 == 1 {
					dst = append(dst, ',')
				}
			}
			place--
		case general:
			dst = appendGeneral(dst, size)
		case comma:
		default:
			dst = append(dst, t.text...)
		}
	}
	return dst
}

// appendRounded adds the digits of size times ten to the decimals, with zeros in front only to fill the decimals.
// Like a spreadsheet, it keeps 15 digits and rounds a half up.
func appendRounded(dst []byte, size float64, decimals int) []byte {
	var buffer [32]byte
	scaled, _ := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], size*math.Pow10(decimals), 'e', 14, 64)), 64)
	digits := bytes.TrimLeft(strconv.AppendFloat(buffer[:0], math.Round(scaled), 'f', -1, 64), "0")
	for range decimals - len(digits) {
		dst = append(dst, '0')
	}
	return append(dst, digits...)
}

func appendScientific(dst []byte, size float64, mantissa []token, sign string, power []token) []byte {
	step, exponent := float64(max(1, count(mantissa[:index(mantissa, point)], digit))), 0.0
	if size != 0 {
		// Rounding may carry into the next power.
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(size, 'e', max(0, count(mantissa, digit)-1), 64), 64)
		exponent = math.Floor(math.Floor(math.Log10(rounded)+1e-12)/step) * step
	}
	dst = append(appendDecimal(dst, size/math.Pow(10, exponent), mantissa), sign[0])
	if exponent < 0 {
		dst = append(dst, '-')
	} else if sign[1] == '+' {
		dst = append(dst, '+')
	}
	return appendDecimal(dst, math.Abs(exponent), power)
}

func appendFraction(dst []byte, size float64, before, after []token) []byte {
	for len(before) > 0 && before[len(before)-1].kind == digit {
		before = before[:len(before)-1]
	}
	spelled := ""
	for ; len(after) > 0 && isDigit(after[0]); after = after[1:] {
		spelled += after[0].text
	}
	whole := 0.0
	if count(before, digit) > 0 {
		whole, size = math.Modf(size)
	}
	denominator, _ := strconv.ParseFloat(spelled, 64)
	if denominator == 0 {
		denominator = bestDenominator(size, math.Pow10(min(len(spelled), 3)))
	}
	numerator := math.Round(size * denominator)
	if count(before, digit) > 0 && numerator == denominator {
		whole, numerator = whole+1, 0
	}
	dst = appendDecimal(dst, whole, before)
	if numerator > 0 {
		dst = appendGeneral(append(appendGeneral(dst, numerator), '/'), denominator)
	} else if whole == 0 && !slices.Contains(before, token{digit, "0"}) {
		dst = append(dst, '0')
	}
	return appendDecimal(dst, 0, after)
}

func bestDenominator(size, below float64) float64 {
	best, least := 1.0, math.Inf(1)
	for d := 1.0; d < below; d++ {
		if miss := math.Abs(size - math.Round(size*d)/d); miss < least {
			best, least = d, miss
		}
	}
	return best
}

func isDigit(t token) bool {
	return t.kind == digit || t.kind == literal && len(t.text) == 1 && t.text[0] >= '1' && t.text[0] <= '9'
}

// index returns the place of the first token of a kind, or the number of tokens.
func index(tokens []token, k kind) int {
	if at := slices.IndexFunc(tokens, func(t token) bool { return t.kind == k }); at >= 0 {
		return at
	}
	return len(tokens)
}

func count(tokens []token, k kind) (n int) {
	for _, t := range tokens {
		if t.kind == k {
			n++
		}
	}
	return n
}
