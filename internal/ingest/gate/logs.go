package gate

import (
	"bytes"
	"regexp"
	"sync"
)

// stampBytes is how far into a line its timestamp may end; an access log puts the client's address first.
const stampBytes = 90

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// stamp matches a time to the second, or a kernel's uptime. People who keep a journal stop at the minute.
	stamp     = lazyRegexp(`\d?\d:\d\d:\d\d(?:[.,]\d+)?|^\[ *\d+\.\d{6}\]`)
	jsonStamp = lazyRegexp(`"(?:@?timestamp|time|ts|t|@t|asctime|datetime)": ?("[^"]+"|[\d.]+)`)
	logField  = lazyRegexp(`\b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL|CRITICAL|LOG)\b` +
		`|\[(?i:debug|info|notice|warn|warning|error)\]|\b(?:level|levelname|severity|lvl)(?:=|":)` +
		`|\w\[\d+\]:| kernel: |"(?:GET|POST|PUT|HEAD|DELETE|PATCH|OPTIONS) /|^\[ *\d+\.\d{6}\]|^[IWEF]\d{4} |"stream":"std`)
	// speaker matches what follows the time in a chat export.
	speaker = lazyRegexp(`^(?:[\s\x{202F}]?[APap][Mm])?[\])]?[\s-]*(?:<[^>]+>|[\p{Lu}\p{Lo}+~][^:\[\]=]{0,40}:|[\p{Ll}\d_]+:)\s`)
	message = lazyRegexp(`\pL{2}.*[^\pL]\pL{2}.*[^\pL]\pL{2}`)
)

// logSignals takes two signals: timestamps, and a sign that no person wrote what follows them.
func logSignals(sample []byte) string {
	if bytes.Count(sample, []byte(":"))+bytes.Count(sample, []byte("]")) < minLines/2 {
		return ""
	}
	var tally logTally
	for line := range bytes.Lines(sample) {
		// An indented line continues an entry, as in a stack trace.
		if tally.lines++; line[0] > ' ' {
			tally.add(line)
		}
	}
	const stamped = "lines start with a timestamp"
	switch {
	case tally.lines < minLines || tally.entries < minLines/4 || 10*tally.entries < 7*tally.unindented:
		return ""
	case 2*tally.withFields > tally.entries:
		return stamped + " and carry log levels, process ids or requests"
	case 10*tally.spoken > 7*tally.entries:
		return ""
	case 2*tally.sameSecond > tally.entries:
		return stamped + " and come several to the second"
	case 3*tally.repeated > 2*tally.entries:
		return stamped + " and repeat once digits are masked"
	}
	return ""
}

type logTally struct {
	lines, unindented, entries               int
	withFields, spoken, sameSecond, repeated int
	lastDay, lastTime                        []byte
	shapes                                   map[string]bool
}

func (t *logTally) add(line []byte) {
	t.unindented++
	day, clock, rest := splitStamp(line)
	if clock == nil {
		return
	}
	t.entries++
	if logField().Match(line) {
		t.withFields++
	}
	if speaker().Match(rest) {
		t.spoken++
	}
	// A row of measurements has no message, and a journal moves on to another day.
	if message().Match(rest) && bytes.Equal(day, t.lastDay) {
		if bytes.Equal(clock, t.lastTime) {
			t.sameSecond++
		}
		if t.shapes == nil {
			t.shapes = map[string]bool{}
		}
		shape := maskDigits(rest)
		if t.shapes[shape] {
			t.repeated++
		}
		t.shapes[shape] = true
	}
	t.lastDay, t.lastTime = day, clock
}

// splitStamp returns what comes before a line's time, the time in whole seconds, and what follows it.
func splitStamp(line []byte) (day, clock, rest []byte) {
	start, end := 0, 0
	if line[0] == '{' {
		if match := jsonStamp().FindSubmatchIndex(line); match != nil {
			start, end = match[2], match[3]
		}
		day, rest = nil, line
	} else if head := line[:min(len(line), stampBytes)]; mayHoldStamp(head) {
		if match := stamp().FindIndex(head); match != nil {
			start, end = match[0], match[1]
		}
		day, rest = line[:start], line[end:]
	}
	if end == 0 {
		return nil, nil, nil
	}
	if fraction := bytes.IndexAny(line[start:end], ".,"); fraction >= 0 {
		end = start + fraction
	}
	return day, line[start:end], rest
}

// mayHoldStamp spares prose the regular expression.
func mayHoldStamp(head []byte) bool {
	for at := 0; head[0] != '['; {
		i := bytes.IndexByte(head[at:], ':')
		if at += i + 1; i < 0 || at == len(head) {
			return false
		}
		if isDigit(head[at]) {
			break
		}
	}
	return true
}

func maskDigits(line []byte) string {
	masked := make([]byte, 0, len(line))
	for _, c := range line {
		if !isDigit(c) {
			masked = append(masked, c)
		}
	}
	return string(masked)
}
