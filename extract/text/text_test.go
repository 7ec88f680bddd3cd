package text

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"garage/extract/internal/compose"
	"garage/internal/corpus"
)

// outline is "title|authors|date|headings", each heading with its level and the character at its offset.
func outline(e *corpus.Extraction) string {
	date := ""
	if !e.Date.IsZero() {
		date = e.Date.Format(time.DateOnly)
	}
	var headings []string
	for _, h := range e.Headings {
		headings = append(headings, fmt.Sprintf("%d%c %s", h.Level, e.Text[h.Offset], h.Text))
	}
	return strings.Join([]string{e.Title, strings.Join(e.Authors, ","), date, strings.Join(headings, ",")}, "|")
}

func TestOutlines(t *testing.T) {
	for _, c := range []struct {
		what       string
		read       func([]byte) *corpus.Extraction
		text, want string
	}{
		{"reST", Plain, ".. _os:\n\n====\n Top\n====\n\n:Author: Ann\n\nThe :mod:`~os` part\n===================\n\n.. _x:\nSub\n---\n\nNext\n====\n",
			"Top|Ann||1= Top,2T The os part,3S Sub,2N Next"},
		{"heading after prose", Plain, "Dear Ann,\n\nNews\n====\n", "|||1N News"},
		{"no headings", Plain, "a\nb\n---\n\n------\n\n=== ===\nx   y\n=== ===\n\nRun this\n```\n\n  quoted\n--------\n", "|||"},
		{"Markdown", Markdown, "# A [link](u) **b** {#id}\n\n````\n```\n# code\n````\n#tag\n    # code\n\nC#\n---\n- item\n---\n###\u00A0C# ##\n",
			"A link b|||1# A link b,2C C#,3# C#"},
		{"YAML", Markdown, "---\nTitle: 1.10\n# note\nauthors: [Ann, {name: Bo, url: u}]\ncreated: 2020-01-01\ndate: 2024-03-05\n---\n# Top\n",
			"1.10|Ann,Bo|2024-03-05|1# Top"},
		{"TOML", Markdown, "+++\ntitle = 'T'\ndate = 2024-03-05\nauthors = ['Ann', {name = 'Bo'}]\n+++\n", "T|Ann,Bo|2024-03-05|"},
		{"broken YAML", Markdown, "---\ntitle: Go: a tour\ntags: [a\nauthor: Ann\n---\n## Sub\n", "Go: a tour|Ann||2# Sub"},
		{"unclosed front matter", Markdown, "---\ntitle: x\n\n# Top\n", "Top|||1# Top"},
		{"two rules", Markdown, "---\n# Top\n\nwords\n\n---\n", "Top|||1# Top"},
		{"ambiguous date", Markdown, "---\ndate: 01/02/2024\ntitle:\n---\n", "|||"},
		{"AsciiDoc", Asciidoc, "= Top\n:author: Ann\n:revdate: 5 March 2024\n\n----\n== code\n----\n== Sub\n", "Top|Ann|2024-03-05|1= Top,2= Sub"},
		{"Org", Org, "#+TITLE: Top\n#+DATE: <2024-03-05 Tue>\n* One\n*bold*\n** [[u][Two]]\n", "Top||2024-03-05|1* One,2* Two"},
		{"TeX", TeX, "\\title{On \\emph{R\\&D}}\n\\author{Ann\\\\Oslo \\and Bo}\n% \\section{No}\n\\section*[s]{One\\label{x}}\n",
			"On R&D|Ann,Bo||3\\ One"},
	} {
		e := c.read([]byte(c.text))
		if got := outline(e); got != c.want || string(e.Text) != c.text {
			t.Errorf("%s: got %q, want %q and the text unchanged", c.what, got, c.want)
		}
	}
}

func TestHeadingsAreBounded(t *testing.T) {
	if e := Markdown([]byte(strings.Repeat("# a\n", compose.MaxHeadings+1))); len(e.Headings) != compose.MaxHeadings {
		t.Errorf("got %d headings", len(e.Headings))
	}
}

func TestXML(t *testing.T) {
	for source, want := range map[string]string{
		`<a xmlns="u"><n>1</n><n>2</n><p>Kö<b>ln</b> &amp; <![CDATA[<x>]]></p></a>`: "1\n2\nKöln & <x>",
		`<list><sms from="Ann" body="see you"/><sms body="bye"/></list>`:            "Ann see you\nbye",
		`<svg width="9"><style>p{}</style><path d="M0"/><text>Label</text></svg>`:   "Label",
		`<a>good</a><< broken, but kept`:                                            "good\n<< broken, but kept",
		`<only><names/></only>`:                                                     "<only><names/></only>",
	} {
		if got := XML([]byte(source)).Text; string(got) != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
	e := XML([]byte("<book><title>Top</title><part><title>Sub</title></part></book>"))
	if got, want := outline(e), "Top|||2T Top,3S Sub"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
