package xmlscan_test

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"garage/extract/office/internal/xmlscan"
)

var documents = []string{
	`<?xml version="1.0"?><!DOCTYPE a><a k = 'x>"y'><!-- <b> --> one<p:b xmlns:k="n" p:k="&lt;&#233;"/>&amp;lt;<![CDATA[<c>&amp;]]></a >`,
	"<a\nkk='1'\n\tp:k='2' k='3'><b><b/>x</b>" + strings.Repeat("long &#x1F600;", 10_000) + "</a>",
}

func spell(source io.Reader) (string, error) {
	var out strings.Builder
	var read func(*xmlscan.Scanner)
	read = func(s *xmlscan.Scanner) {
		out.WriteString("(" + s.Name() + "=" + s.Attr("k") + " ")
		for name := range s.Content() {
			if name == xmlscan.CharData {
				out.Write(s.Chars())
			} else {
				read(s)
			}
		}
		out.WriteString(")")
	}
	err := xmlscan.Scan(source, read)
	return out.String(), err
}

func TestAgreesWithEncodingXML(t *testing.T) {
	for _, document := range documents {
		want, decoder := "", xml.NewDecoder(strings.NewReader(document))
		for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
			switch token := token.(type) {
			case xml.StartElement:
				value := ""
				for _, a := range token.Attr {
					if a.Name.Local == "k" && a.Name.Space != "xmlns" {
						value = a.Value
					}
				}
				want += "(" + token.Name.Local + "=" + value + " "
			case xml.EndElement:
				want += ")"
			case xml.CharData:
				want += string(token)
			}
		}
		if got, err := spell(strings.NewReader(document)); got != want || err != nil {
			t.Errorf("got %.100q and %v, want %.100q", got, err, want)
		}
	}
}

func TestOneAlternativeIsRead(t *testing.T) {
	var got []string
	err := xmlscan.Scan(strings.NewReader(`<a>
		<AlternateContent><Choice><t>1</t></Choice><Choice><t>no</t></Choice><Fallback><t>no</t></Fallback></AlternateContent>
		<AlternateContent><Choice/><Fallback><t>2</t></Fallback></AlternateContent><t>3</t><t>4`), func(s *xmlscan.Scanner) {
		for name := range s.Descendants() {
			if name == "t" {
				got = append(got, string(s.Text()))
			}
		}
	})
	if !slices.Equal(got, []string{"1", "2", "3", ""}) || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %q and %v", got, err)
	}
}

// FuzzScan checks that it does not matter where reads end.
func FuzzScan(f *testing.F) {
	f.Add(documents[0])
	f.Fuzz(func(t *testing.T, document string) {
		whole, _ := spell(strings.NewReader(document))
		if piecemeal, _ := spell(iotest.OneByteReader(strings.NewReader(document))); piecemeal != whole {
			t.Errorf("%q at once, but %q byte by byte", whole, piecemeal)
		}
	})
}
