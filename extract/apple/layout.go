package apple

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"garage/extract/internal/compose"
	"garage/extract/internal/flow"
	"garage/internal/corpus"
)

// maxDepth bounds how far groups, styles and elements are followed into one another.
const maxDepth = 100

// layout writes the text of an iWork document, from either of its formats.
type layout struct {
	compose.Writer
	ctx        context.Context
	alive      func()
	extraction corpus.Extraction
	// recognised is whether the document's root was found.
	recognised bool
	place      string
	slides     int
	// remarks wait for the end of their slide, sheet or document.
	remarks  []remark
	comments int
	// written has the headers and footers so far, which sections and sheets repeat.
	written map[string]bool
}

type remark struct {
	corpus.Comment
	words string
}

func (l *layout) stopped() bool { return l.Full() || l.ctx.Err() != nil }

func (l *layout) startPlace(label string) {
	l.writeRemarks()
	l.alive()
	l.place = label
	l.Place(label)
}

func (l *layout) startSlide() {
	l.slides++
	l.startPlace(fmt.Sprintf("slide %d", l.slides))
}

func (l *layout) startSheet(name string) {
	l.startPlace(name)
	l.paragraph(name, 1)
}

// paragraph adds a paragraph, which is a heading if its level is above zero.
func (l *layout) paragraph(text string, level int) {
	flow.WriteParagraph(&l.Writer, []byte(text), level)
}

func (l *layout) headerOrFooter(text string) {
	if !l.written[text] {
		l.written[text] = true
		l.paragraph(text, 0)
	}
}

// remark queues a comment, and returns the Parent of a reply to it. Without an anchor, it is about its place.
func (l *layout) remark(comment corpus.Comment, words string) int {
	if strings.TrimSpace(words) == "" {
		return comment.Parent
	}
	if comment.Anchor == "" {
		comment.Anchor = l.place
	}
	l.remarks = append(l.remarks, remark{comment, words})
	l.comments++
	return l.comments
}

func (l *layout) writeRemarks() {
	for _, r := range l.remarks {
		l.Comment(r.Comment, []byte(r.words))
	}
	l.remarks = nil
}

func (l *layout) finish() *corpus.Extraction {
	l.writeRemarks()
	return l.Finish(&l.extraction)
}

// instant reads seconds since the start of 2001.
func instant(seconds float64) time.Time {
	const epoch = 978307200
	return time.Unix(epoch+int64(math.Round(seconds)), 0).UTC()
}

func showDate(seconds float64) string {
	return strings.TrimSuffix(strings.TrimSuffix(instant(seconds).Format(time.DateTime), ":00"), " 00:00")
}

func showDuration(seconds float64) string {
	return time.Duration(seconds * float64(time.Second)).Round(time.Millisecond).String()
}

// showNumber keeps the 15 digits that the apps show.
func showNumber(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 14, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func showTruth(value bool) string { return strings.ToUpper(strconv.FormatBool(value)) }

// styleLevel is the heading level of a style called "Title", "Heading", "Heading 2" and so on, or else zero.
func styleLevel(name string) int {
	if name == "Title" || name == "Heading" {
		return 1
	}
	return int(flow.StyleLevel(name))
}
