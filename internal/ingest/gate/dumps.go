package gate

import "bytes"

// minRunBytes is the shortest word that counts as encoded data.
const minRunBytes = 32

// dumpSignals takes one overwhelming signal: nine parts in ten are hex or base64.
func dumpSignals(sample []byte) string {
	if len(sample) < minBytes/2 {
		return ""
	}
	var lines, other, columns, columnsWithLetters int
	for line := range bytes.Lines(sample) {
		line = bytes.TrimSpace(line)
		if isColumns, hasLetters := hexColumns(line); isColumns {
			columns++
			if hasLetters {
				columnsWithLetters++
			}
		} else if other += len(line) - encodedBytes(line); 10*other > len(sample) {
			return ""
		}
		lines++
	}
	switch {
	case lines < minLines && len(sample) < minBytes, 2*len(bytes.Fields(sample)) < lines, isMostlyBlank(sample):
		return ""
	case 2*columns < lines:
		return "nearly all of it is long runs of hex or base64"
	case 4*columnsWithLetters > columns: // Without letters it is a table of numbers.
		return "nearly all of it is columns of hex"
	}
	return ""
}

func isMostlyBlank(sample []byte) bool {
	return 2*(bytes.Count(sample, []byte(" "))+bytes.Count(sample, []byte("\t"))+bytes.Count(sample, []byte("\n"))) > len(sample)
}

// hexColumns reports whether a line has 8 bytes or more in hex groups of one width, as xxd, od and hexdump print.
func hexColumns(line []byte) (isColumns, hasLetters bool) {
	var width, digits, others int
	for field := range bytes.FieldsSeq(line) {
		letters, isHex := hexLetters(field)
		if !isHex || len(field) != width {
			if others++; digits >= 16 || others > 3 {
				break
			}
			width, digits, hasLetters = len(field), 0, false
		}
		if isHex && (width == 2 || width == 4 || width == 8) {
			digits += width
			hasLetters = hasLetters || letters > 0
		}
	}
	return digits >= 16, hasLetters
}

func hexLetters(word []byte) (letters int, isHex bool) {
	for _, c := range word {
		if lower := c | 0x20; 'a' <= lower && lower <= 'f' {
			letters++
		} else if !isDigit(c) {
			return 0, false
		}
	}
	return letters, true
}

// encodedBytes counts the bytes of a line that are in long words of hex or base64.
func encodedBytes(line []byte) int {
	count := 0
	for word := range bytes.FieldsSeq(line) {
		if len(word) >= minRunBytes && isEncoded(word) {
			count += len(word)
		}
	}
	return count
}

// isEncoded is false for a long number, a path and a sequence of bases.
func isEncoded(word []byte) bool {
	if letters, isHex := hexLetters(word); isHex {
		return 0 < letters && letters < len(word)
	}
	var upper, lower, foreign int
	for _, c := range word {
		switch {
		case isUpper(c):
			upper++
		case isLower(c):
			lower++
		case !isDigit(c) && c != '+' && c != '/' && c != '=' && c != '-' && c != '_':
			foreign++ // A long run may have a short label, as a data URI does.
		}
	}
	return 100*foreign <= len(word) && 5*upper >= len(word) && lower > 0
}

// minifiedSignals takes two signals: very long lines, and statements packed with hardly a space.
func minifiedSignals(sample []byte) string {
	count := func(s string) int { return bytes.Count(sample, []byte(s)) }
	hasLongLines := len(sample) >= minBytes && len(sample) > 250*count("\n")
	if hasLongLines && 12*count(" ") < len(sample) && 200*(count(";")+count("{")) > len(sample) {
		return "very long lines of statements, with hardly a space"
	}
	return ""
}
