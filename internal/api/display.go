package api

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Inside stands between a container and its member in a name for people to read.
const Inside = " › "

// Where writes a path and a member as one name for people to read.
func Where(path, member string) string {
	if member == "" {
		return path
	}
	return path + Inside + member
}

// SnippetParts cuts a hit's snippet so that the parts at odd indexes are highlighted.
func SnippetParts(hit *Hit) []string {
	var parts []string
	at := int32(0)
	for _, h := range hit.GetHighlights() {
		parts, at = append(parts, hit.GetSnippet()[at:h.GetStart()], hit.GetSnippet()[h.GetStart():h.GetEnd()]), h.GetEnd()
	}
	return append(parts, hit.GetSnippet()[at:])
}

// DetailsOf is the line beside a hit's title: its date, where in it the snippet lies, and whether it is offline.
func DetailsOf(hit *Hit) string {
	details := []string{hit.GetDate().AsTime().Local().Format(time.DateOnly), hit.GetPlace()}
	if context := strings.TrimPrefix(hit.GetContext(), hit.GetTitle()+" › "); context != hit.GetTitle() {
		details = append(details, context)
	}
	if hit.GetOffline() {
		details = append(details, "offline")
	}
	return strings.Join(slices.DeleteFunc(details, func(detail string) bool { return detail == "" }), " · ")
}

// CountOf says how many hits there are.
func CountOf(response *SearchResponse) string {
	count := strconv.Itoa(int(response.GetTotal())) + " hits"
	if response.GetTotal() == 1 {
		count = "1 hit"
	}
	if response.GetPartialMatches() {
		count += " with all the words, and more with some"
	}
	return count
}

// WaitingOf says how long the queue for OCR is.
func WaitingOf(count int32) string {
	if count == 1 {
		return "1 file waits for OCR"
	}
	return strconv.Itoa(int(count)) + " files wait for OCR"
}
