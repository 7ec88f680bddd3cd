package compose

import (
	"strings"
	"time"
)

// dateLayouts leaves out 01/02/2006, whose day and month cannot be told apart.
var dateLayouts = [...]string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04",
	"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05 Z07:00", "2006-01-02 15:04:05 Z0700", time.DateTime, "2006-01-02 15:04",
	"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2006-01-02 Mon", "2006-01-02 Mon 15:04", "2.1.2006",
	"January 2, 2006", "Jan 2, 2006", "2 January 2006", "2 Jan 2006", "2-Jan-2006", time.RFC1123Z, time.RFC1123,
}

// Date reads a date as metadata spells it, in local time unless it names a zone. It is zero if it cannot.
func Date(value string) time.Time {
	value = strings.TrimSpace(value)
	for _, layout := range dateLayouts {
		if date, err := time.ParseInLocation(layout, value, time.Local); err == nil {
			return date
		}
	}
	return time.Time{}
}
