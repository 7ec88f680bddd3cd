package extract_test

import (
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"garage/extract/extracttest"
	"garage/internal/corpus"
)

func read(t *testing.T, name, content string) *corpus.Extraction {
	t.Helper()
	e, err := extracttest.Extract(t, name, []byte(content), nil)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return e
}

// textCase is a file, with its text and its headings joined by "|".
type textCase struct{ name, content, text, headings string }

func check(t *testing.T, cases ...textCase) {
	t.Helper()
	for _, c := range cases {
		e := read(t, c.name, c.content)
		var headings []string
		for _, h := range e.Headings {
			if headings = append(headings, h.Text); !strings.HasPrefix(strings.TrimLeft(string(e.Text[h.Offset:]), "# "), h.Text) {
				t.Errorf("%s: misplaced heading %+v", c.name, h)
			}
		}
		if string(e.Text) != c.text || strings.Join(headings, "|") != c.headings {
			t.Errorf("%s: got %q under %q, want %q under %q", c.name, e.Text, headings, c.text, c.headings)
		}
		if isBroken := strings.HasPrefix(c.name, "cut."); isBroken != strings.Contains(e.Caveat, "damaged") {
			t.Errorf("%s: got caveat %q", c.name, e.Caveat)
		}
	}
}

func TestSamplesOfStructuredText(t *testing.T) { extracttest.CheckSamples(t, "ipynb", "vcf", "ics") }

func TestNotebooks(t *testing.T) {
	check(t, textCase{"4.ipynb", `{"metadata": {"authors": "Ann"}, "cells": [
		{"cell_type": "code", "source": "# no heading", "outputs": [
			{"output_type": "stream", "text": ["\u001b[31mred\n"]}, {"data": {"text/plain": "<Figure size 1x1>", "image/png": "AAAA"}},
			{"data": {"text/plain": "<HTML object>", "text/html": ["<b>rich</b>"]}}, {"ename": "KeyError", "evalue": "k"}]},
		{"cell_type": "markdown", "source": ["## Caf\u00e9\n", "![a](data:image/png;base64,AAAA)"]}]}`,
		"# no heading\n\nred\n\nrich\n\nKeyError: k\n\n## Café\n![a]()", "Café",
	}, textCase{"3.ipynb", `{"worksheets": [{"cells": [{"cell_type": "heading", "level": 1, "source": ["Top"]},
		{"cell_type": "code", "input": ["1+1"], "outputs": [{"text": ["2"], "png": "AAAA"}]}]}]}`,
		"# Top\n\n1+1\n\n2", "Top",
	}, textCase{"cut.ipynb", `{"cells": [{"source": ["say \"caf\u00e9\"\n"], "png": "` + strings.Repeat("Ab", 50) + `", "text": "last wor`,
		"say \"café\"\nlast wor", "",
	})
}

func TestContacts(t *testing.T) {
	check(t, textCase{"phone.vcf", "BEGIN:VCARD\r\nVERSION:2.1\r\nN;CHARSET=windows-1251;QUOTED-PRINTABLE:=EC=E8=\r\n=F0;Ann\r\n" +
		"PHOTO;BASE64:AAAA\r\nBBBB\r\n\r\nTEL;CELL:12\r\nEND:VCARD\r\n" +
		"begin:vcard\r\r\nitem1.ADR;LABEL=\"a:b\":;;1 Long\r\r\n  Road;Rome\\; Lazio\r\r\nFN:Bo\r\r\nLOGO:data:image/png;base64,AAAA\r\r\nstray words",
		"Ann мир\nPhone: 12\n\nBo\nAddress: 1 Long Road, Rome; Lazio\nstray words", "Ann мир|Bo",
	}, textCase{"outlook.vcf", "BEGIN:VCARD\nFN;CHARSET=Windows-1251:\xec\xe8\xf0\nBDAY:19800102\nEND:VCARD", "мир\nBirthday: 1980-01-02", "мир"})
}

func TestCalendars(t *testing.T) {
	event := "BEGIN:VEVENT\nUID:1\nDTSTART;TZID=Europe/Rome:20240102T093000\nSUMMARY:Den\n tist\nLOCATION:Via Po\\, 1\n" +
		"ATTENDEE;CN=\"Doe: Ann\":mailto:ann@example.org\nDESCRIPTION:one<br>two\nEND:VEVENT\n"
	zone := "BEGIN:VTIMEZONE\nBEGIN:STANDARD\nDTSTART:19701025T030000\nEND:STANDARD\n"
	check(t, textCase{"a.ics", "BEGIN:VCALENDAR\n" + zone + event + "BEGIN:VTODO\nSUMMARY:Pay\nDUE;VALUE=DATE:20240301",
		"Dentist\nStart: 2024-01-02 09:30 Europe/Rome\nLocation: Via Po, 1\nAttendee: Doe: Ann ann@example.org\none\ntwo\n\nPay\nDue: 2024-03-01",
		"Dentist|Pay",
	})
	if e := read(t, "a.ics", event); e.Title != "Dentist" || e.Date.Format(time.DateOnly) != "2024-01-02" {
		t.Errorf("a lone event has title %q and date %v", e.Title, e.Date)
	}
	if e := read(t, "a.ics", event+event); e.Title != "" || !e.Date.IsZero() {
		t.Errorf("two events have title %q and date %v", e.Title, e.Date)
	}
}

func TestSubtitles(t *testing.T) {
	check(t, textCase{
		name: "a.srt", text: "It was the year 1984 and 1 < 2",
		content: "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>It was</i>\nthe year\n2\n00:00:02,000 --> 00:00:03,000\n1984\n\nand 1 < 2",
	}, textCase{
		name: "a.vtt", text: "Ann: salt & pepper\n\nBo: yes",
		content: "WEBVTT\nKind: captions\n\nSTYLE\n::cue {}\n\nintro\n00:01.000 --> 00:02.000 align:start\n<v Ann>salt <00:01.500>&amp;\n\n" +
			"NOTE Confidence: 1\n\n00:02.000 --> 00:03.000\n<v Ann>salt &amp;\npepper\n\n00:03.000 --> 00:04.000\n<v Bo>yes",
	}, textCase{
		name: "a.ass", text: "Well, go on",
		content: "[Events]\nFormat: Start, End, Text\nDialogue: 0:00:01.00,0:00:02.00,{\\i1}Well,\\Ngo\nDialogue: 0,0,{\\p1}m 0 0 l 1 1{\\p0}on",
	})
}

func TestExportsUnderOfficeEndings(t *testing.T) {
	const page = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=a\n\n--a\nContent-Type: multipart/alternative; boundary=b\n\n" +
		"--b\nContent-Type: text/html; charset=cp1251\nContent-Transfer-Encoding: quoted-printable\n\n<h1>=EC=E8=\n=F0</h1>\n--b--\n--a"
	check(t, textCase{"sums.xls", `<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="S">
		<Row><Cell><Data ss:Type="DateTime">2024-01-02T00:00:00.000</Data></Cell>
		<Cell ss:Index="3"><Data ss:Type="Number">1.1000000000000001</Data></Cell></Row><Selected>True</Selected></Worksheet></Workbook>`,
		"2024-01-02\t\t1.1", "",
	}, textCase{"letter.doc", `<?xml version="1.0"?><w:wordDocument><w:p><w:t>Dear</w:t><w:t>est</w:t><w:binData>AAAA</w:binData></w:p></w:wordDocument>`,
		"Dearest", "",
	}, textCase{"cut.fodt", `<office:document><text:h>Top</text:h><text:p>a<text:s/>b<office:binary-data>AAAA</office:binary-data></text:p><<rest`,
		"Top\n\na b\n\n<<rest", "Top",
	}, textCase{"wiki.doc", page + "--\n", "мир", "мир"}, textCase{"cut.mht", page + "\nContent-Type: image/png\n\nAA", "мир", "мир"})
}

func TestSavedFormsGiveTheCleanText(t *testing.T) {
	for name, clean := range map[string]string{
		"a.txt": "Café €5\n\nnaïve\n", "a.csv": "Prices\n\nName;Cost\n\"Café; crème\";€5\n", "a.xls": "Name\tCost\nCafé\t€5\n",
		"a.html": "<p>Café €5", "a.srt": "1\n00:00:01,000 --> 00:00:02,000\nCafé\n", "a.vcf": "BEGIN:VCARD\nFN:Café\n",
	} {
		want := string(read(t, name, clean).Text)
		for _, form := range []encoding.Encoding{
			unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM), charmap.Windows1252,
		} {
			saved, err := form.NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
			if err != nil {
				t.Fatal(err)
			}
			if got := string(read(t, name, saved).Text); got != want || !strings.Contains(got, "Café") {
				t.Errorf("%s in %v: got %q, want %q", name, form, got, want)
			}
		}
	}
}

func TestATruncatedCardOrCalendarSaysSo(t *testing.T) {
	for name, whole := range map[string]string{
		"a.vcf": "BEGIN:VCARD\nFN:Front Desk\nEND:VCARD\n",
		"a.ics": "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Lunch\nEND:VEVENT\nEND:VCALENDAR\n",
	} {
		for content, want := range map[string]string{whole: "", whole[:len(whole)-8]: "partial: the file is truncated"} {
			if e, err := extracttest.Extract(t, name, []byte(content), nil); err != nil || e.Caveat != want {
				t.Errorf("%q gives %+v, %v", content, e, err)
			}
		}
	}
}
