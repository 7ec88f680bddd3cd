package cards

import (
	"strings"
	"time"

	"garage/extract/html"
	"garage/internal/corpus"
)

type calendar struct {
	book
	extraction      corpus.Extraction
	inZone, inAlarm bool
	// described is whether the entry has a description, which makes its HTML twin redundant.
	described bool
}

// Calendar returns the parser of iCalendar, which writes each event, task and journal entry under its summary.
// A file of one entry takes its title and date.
func Calendar(decode Decode) func(text []byte) *corpus.Extraction {
	return func(text []byte) *corpus.Extraction {
		var c calendar
		for p := range properties(text, decode) {
			switch {
			case p.name == "BEGIN" || p.name == "END":
				c.cross(strings.ToUpper(p.text()), p.name == "BEGIN")
			case c.inZone:
			case c.inAlarm && p.name != "":
				if p.name == "SUMMARY" || p.name == "DESCRIPTION" {
					c.add("Reminder", p.text())
				}
			default:
				c.read(p)
			}
		}
		if c.entries != 1 {
			c.extraction.Date = time.Time{}
		}
		return c.finish(text, &c.extraction)
	}
}

// cross enters or leaves a component. It keeps no stack, so that a missing END hides nothing.
func (c *calendar) cross(component string, begins bool) {
	switch component {
	case "VTIMEZONE":
		c.inZone = begins
	case "VALARM":
		c.inAlarm = begins
	case "VEVENT", "VTODO", "VJOURNAL":
		c.endEntry()
		c.inZone, c.inAlarm, c.described = false, false, false
		if begins {
			c.entries++
		}
	}
}

func (c *calendar) read(p property) {
	switch p.name {
	case "SUMMARY":
		c.setOnce(&c.heading, p.text())
	case "X-WR-CALNAME":
		c.extraction.Title = p.text()
		c.add("Calendar", p.text())
	case "DTSTART", "DTEND", "DUE", "COMPLETED":
		shown, instant := p.moment()
		c.add(labelOf(strings.TrimPrefix(p.name, "DT")), shown)
		if p.name == "DTSTART" {
			c.extraction.Date = instant
		}
	case "ORGANIZER", "ATTENDEE":
		name, address := p.parameter("CN"), strings.TrimPrefix(strings.TrimPrefix(p.text(), "mailto:"), "MAILTO:")
		if name == address {
			name = ""
		}
		c.add(labelOf(p.name), name+" "+address)
	case "DESCRIPTION", "X-WR-CALDESC", "":
		description := p.text()
		c.described = c.described || p.name == "DESCRIPTION" && description != ""
		// Google Calendar writes HTML here.
		if strings.Contains(description, "<br") || strings.Contains(description, "</") {
			description = string(html.Read([]byte(description)).Text)
		}
		c.add("", description)
	case "X-ALT-DESC":
		if !c.described {
			c.add("", string(html.Read([]byte(p.text())).Text))
		}
	case "ATTACH":
		c.add("Attachment", p.parameter("FILENAME")+p.parameter("X-FILENAME")+p.parameter("X-APPLE-FILENAME"))
	case "LOCATION", "CATEGORIES", "COMMENT", "CONTACT", "RESOURCES", "URL", "NAME", "CONFERENCE":
		c.add(labelOf(p.name), p.text())
	}
}
