package ingest

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"garage/internal/corpus"
)

// dateOf is a plausible date in the item's metadata, else one in its name, else its mtime.
func dateOf(item *corpus.Item) time.Time {
	if isPlausible(item.ContentDate) {
		return item.ContentDate
	}
	if date := dateInName(item.Name()); isPlausible(date) {
		return date
	}
	return time.Unix(0, item.Mtime)
}

// isPlausible refuses the epochs that programs write for "unknown", and the far future.
func isPlausible(date time.Time) bool {
	year, month, day := date.UTC().Add(14 * time.Hour).Date()
	isEpoch := month == time.January && day <= 2 && (year == 1904 || year == 1970 || year == 1980)
	return year > 1900 && !isEpoch && date.Before(time.Now().AddDate(1, 0, 0))
}

// datePattern takes only year-first dates, which cannot be misread.
var datePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|\D)((?:19|20)\d\d)(?:[-_.](\d\d)[-_.](\d\d)|(\d\d)(\d\d))(?:\D|$)`)
})

func dateInName(name string) time.Time {
	if !strings.Contains(name, "19") && !strings.Contains(name, "20") {
		return time.Time{}
	}
	parts := datePattern().FindStringSubmatch(name)
	if parts == nil {
		return time.Time{}
	}
	date, _ := time.ParseInLocation("20060102", strings.Join(parts[1:], ""), time.Local)
	return date
}
