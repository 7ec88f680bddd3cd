package cellformat

import (
	"math"
	"strconv"
	"time"
)

const (
	// pastLastDay is the serial number of 1 January 10000.
	pastLastDay = 2958466
	// Spreadsheets count a 29 February 1900, which never was.
	falseLeapDay = 60
	// These are the serial numbers of 1 January 1970.
	unixEpoch1900, unixEpoch1904 = 25569, 24107
	secondsPerDay                = 24 * 60 * 60
)

// Serial returns the number that stands for the clock time of t in the 1900 date system.
func Serial(t time.Time) float64 {
	_, zone := t.Zone()
	return unixEpoch1900 + float64(t.UnixMilli()+int64(zone)*1000)/(secondsPerDay*1000)
}

func (s *section) appendDate(dst []byte, serial float64, date1904 bool) []byte {
	decimals, twelveHours := 0, false
	for _, t := range s.tokens {
		twelveHours = twelveHours || t.kind == meridiem
		if t.kind == digit {
			decimals = min(decimals+1, 3)
		}
	}
	unit := math.Pow10(3 - decimals)
	milliseconds := int64(math.Round(serial*secondsPerDay*1000/unit) * unit)
	epoch := int64(unixEpoch1900)
	if date1904 {
		epoch = unixEpoch1904
	} else if serial < falseLeapDay {
		epoch--
	}
	at := time.UnixMilli(milliseconds - epoch*secondsPerDay*1000).UTC()
	fraction := milliseconds % 1000
	for _, t := range s.tokens {
		switch t.kind {
		case datePart:
			dst = appendDatePart(dst, at, t.text, twelveHours)
		case minutes:
			dst = appendPadded(dst, int64(at.Minute()), t.text)
		case elapsed:
			dst = appendPadded(dst, milliseconds/millisecondsIn(t.text[0]), t.text)
		case meridiem:
			dst = append(dst, at.Format("PM")[:len(t.text)/2]...)
		case digit:
			dst, fraction = append(dst, byte('0'+fraction/100)), fraction%100*10
		case general:
		default:
			dst = append(dst, t.text...)
		}
	}
	return dst
}

func appendDatePart(dst []byte, at time.Time, part string, twelveHours bool) []byte {
	var layouts []string
	switch part[0] {
	case 'y':
		layouts = []string{"06", "06", "2006"}
	case 'm':
		if part == "mmmmm" {
			return append(dst, at.Month().String()[0])
		}
		layouts = []string{"1", "01", "Jan", "January"}
	case 'd':
		layouts = []string{"2", "02", "Mon", "Monday"}
	case 's':
		layouts = []string{"5", "05"}
	default:
		if !twelveHours {
			return appendPadded(dst, int64(at.Hour()), part)
		}
		layouts = []string{"3", "03"}
	}
	return at.AppendFormat(dst, layouts[min(len(part), len(layouts))-1])
}

func millisecondsIn(unit byte) int64 {
	switch unit {
	case 'h':
		return time.Hour.Milliseconds()
	case 'm':
		return time.Minute.Milliseconds()
	}
	return time.Second.Milliseconds()
}

func appendPadded(dst []byte, n int64, part string) []byte {
	if n < 10 && len(part) > 1 {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(dst, n, 10)
}
