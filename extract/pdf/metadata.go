package pdf

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"garage/extract/internal/compose"
)

func (r *reader) readMetadata() {
	d := r.document
	if title := d.Info("Title"); !junkTitle().MatchString(title) {
		r.result.Title = title
	}
	r.result.Authors = splitAuthors(d.Info("Author"))
	r.result.Date = firstDate(d.Info("CreationDate"), d.Info("ModDate"))
	if d.IsDynamicForm() {
		compose.AddCaveat(&r.result, "partial: the fields of a dynamic XFA form are not read; print it to PDF from Adobe Reader")
	}
}

// junkTitle matches what programs fill in when the author gave no title: a default name, a file's name, or no words.
var junkTitle = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\(?(` +
		`(untitled|unnamed|unknown|unspecified|anonymous|no title|none|null|title|document|presentation|slide|book|sheet|layout|print|scan|scanned` +
		`|unbenannt|dokument|sans titre|sin título|senza titolo|無題|无标题)( (document|presentation|spreadsheet|image))?[ _-]*\d*` +
		`|powerpoint[ -]pr\pL+|pr\pL+ (de )?powerpoint|microsoft (office )?(word|powerpoint|excel|outlook) - .*` +
		`|.*\.(pdf|docx?|xlsx?|pptx?|od[tspg]|rtf|txt|tex|dvi|e?ps|indd|qx[dp]|cdr|psd|pmd|pub|vsdx?|dwg|tiff?|jpe?g|png|tmp|pages|key|numbers|exe)` +
		`|([a-z]:\\|file:).*|[^\pL\pN]*` +
		`)\)?$`)
})

// splitAuthors takes a comma for a separator only between full names, as "Curie, Marie" is one person.
func splitAuthors(list string) []string {
	var authors []string
	for part := range strings.SplitSeq(list, ";") {
		names := strings.Split(strings.NewReplacer(", and ", ",", " and ", ",", " & ", ",").Replace(part), ",")
		if slices.ContainsFunc(names, func(name string) bool { return len(strings.Fields(name)) < 2 }) {
			names = []string{part}
		}
		authors = append(authors, names...)
	}
	return authors
}

// pdfDate is D:YYYYMMDDHHmmSS+HH'mm', which may end after any field.
var pdfDate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:D:)?((?:\d\d){2,7})(?:(Z).*|([+-]\d\d)['’:]?(\d\d)?'?)?$`)
})

// firstDate returns the first value that reads as a date.
func firstDate(values ...string) time.Time {
	for _, value := range values {
		if date := parseDate(value); !date.IsZero() {
			return date
		}
	}
	return time.Time{}
}

func parseDate(value string) time.Time {
	fields := pdfDate().FindStringSubmatch(value)
	if fields == nil {
		return compose.Date(value)
	}
	digits, zone := fields[1], fields[2]
	if fields[3] != "" {
		zone = (fields[3] + fields[4] + "00")[:len("+0000")]
	}
	layout := "20060102150405"[:len(digits)]
	if zone != "" {
		layout += "Z0700"
	}
	date, _ := time.ParseInLocation(layout, digits+zone, time.Local)
	return date
}
