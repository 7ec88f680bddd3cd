package query

import (
	"errors"
	"strings"
	"time"
	"unicode"

	"garage/internal/corpus"
)

var fields = map[string]Field{
	"type": Type, "in": In, "source": Source, "name": Name,
	"class": Class, "trust": Trust, "after": After, "before": Before,
}

// mailFields are filters on what is not read.
var mailFields = []string{"from", "to", "author", "is", "subject", "label", "has"}

func newFilter(field Field, value string) (Filter, error) {
	filter := Filter{Field: field, Value: value}
	var err error
	switch field {
	case Class:
		filter.Class, err = corpus.ParseClass(strings.ToLower(value))
	case Trust:
		filter.Trust, err = corpus.ParseTrust(strings.ToLower(value))
	case After, Before:
		filter.Time, err = parsePeriod(value)
	default:
	}
	return filter, err
}

func parsePeriod(value string) (time.Time, error) {
	value = strings.NewReplacer("/", "-", ".", "-").Replace(value)
	for _, layout := range []string{"2006", "2006-1", "2006-1-2"} {
		if start, err := time.ParseInLocation(layout, value, time.Local); err == nil {
			return start, nil
		}
	}
	return time.Time{}, errors.New("write a date as 2024, 2024-03 or 2024-03-15")
}

// FilterText writes a filter as a person would type it.
func FilterText(field Field, value string) string {
	if strings.ContainsFunc(value, func(r rune) bool { return unicode.IsSpace(r) || r == ')' }) {
		value = `"` + value + `"`
	}
	for name, known := range fields {
		if known == field {
			return name + ":" + value
		}
	}
	return value
}
