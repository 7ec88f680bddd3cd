// Package xmlscan streams XML without allocating for each token, as encoding/xml does.
// It knows elements and attributes by their local names, so all namespaces of one vocabulary read alike.
package xmlscan

import (
	"bytes"
	"errors"
	"html"
	"io"
	"iter"
	"strconv"
	"sync"
)

// CharData is what Content yields in place of a name for a run of text.
const CharData = ""

// Scanner stands on an element. Its loops read on to that element's end, passing over what their bodies leave unread.
// Attributes can be had only before the element's content is read.
type Scanner struct {
	source       io.Reader
	readErr, err error
	buffer       []byte
	at, depth    int
	name         string
	// raw is the attributes of a start tag, or a run of text.
	raw                []byte
	isEmpty, isLiteral bool
	// chosen says, by depth, whether one of a set of alternatives has been read.
	chosen   [maxDepth + 1]bool
	gathered []byte
	names    [256]string
}

var scanners = sync.Pool{New: func() any { return new(Scanner) }}

// Scan calls read on the root element of UTF-8 XML. After an error, read sees all open elements end.
func Scan(source io.Reader, read func(*Scanner)) error {
	s := scanners.Get().(*Scanner)
	defer scanners.Put(s)
	*s = Scanner{source: source, buffer: s.buffer[:0], gathered: s.gathered, names: s.names}
	hasRoot := false
	for range s.Children() {
		if hasRoot {
			return errors.New("XML goes on after its root element")
		}
		hasRoot = true
		read(s)
	}
	switch {
	case !errors.Is(s.err, io.EOF) && s.err != nil:
		return s.err
	case !hasRoot:
		return errors.New("it is not XML")
	}
	return nil
}

// Name is the local name of the element last started.
func (s *Scanner) Name() string { return s.name }

// Children yields the name of each element directly inside this one.
func (s *Scanner) Children() iter.Seq[string] { return s.inside(false) }

// Content is like Children, but also yields CharData for each run of text, which Chars returns.
func (s *Scanner) Content() iter.Seq[string] { return s.inside(true) }

func (s *Scanner) inside(wantText bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for depth := s.depth; s.advance(depth, depth+1, wantText) != stop; {
			if !yield(s.name) {
				return
			}
		}
	}
}

// Descendants yields the name of each element inside this one, except inside those that the body reads or skips.
// Of a markup-compatibility Choice and its alternatives, it enters only the first that has content.
func (s *Scanner) Descendants() iter.Seq[string] {
	return func(yield func(string) bool) {
		for depth := s.depth; s.advance(depth, maxDepth, false) != stop; {
			if s.isSpareAlternative() {
				s.Skip()
			} else if !yield(s.name) {
				return
			}
		}
	}
}

func (s *Scanner) isSpareAlternative() bool {
	switch s.name {
	case "AlternateContent":
		s.chosen[s.depth] = false
	case "Choice", "Fallback":
		chosen := &s.chosen[s.depth-1]
		if *chosen {
			return true
		}
		*chosen = !s.isEmpty
	}
	return false
}

// advance goes to the next start tag that is no deeper than deepest, unless the element at depth ends first.
func (s *Scanner) advance(depth, deepest int, wantText bool) token {
	for s.depth >= depth {
		switch kind := s.next(); {
		case kind == stop, kind == start && s.depth <= deepest:
			return kind
		case kind == text && wantText && s.depth < deepest:
			s.name = CharData
			return kind
		}
	}
	return stop
}

// Skip passes over this element's content.
func (s *Scanner) Skip() { s.advance(s.depth, 0, false) }

// Chars returns the run of text that Content has yielded. It is valid until the next call to the Scanner.
func (s *Scanner) Chars() []byte {
	if s.isLiteral {
		return s.raw
	}
	return unescape(s.raw)
}

// Text returns all text inside this element. It is valid until the next call to Text.
func (s *Scanner) Text() []byte {
	s.gathered = s.gathered[:0]
	for depth := s.depth; s.advance(depth, maxDepth, true) != stop; {
		if s.name == CharData && len(s.gathered) < maxTokenBytes {
			s.gathered = append(s.gathered, s.Chars()...)
		}
	}
	return s.gathered
}

// Attr returns the value of an attribute, or "".
func (s *Scanner) Attr(local string) string { return string(s.AttrBytes(local)) }

// AttrBytes is like Attr, but its result is valid only until the Scanner moves.
// A name that starts with a colon matches only an attribute with a prefix, and any other prefers one without.
func (s *Scanner) AttrBytes(local string) (found []byte) {
	for rest := s.raw; ; {
		equals := bytes.IndexByte(rest, '=')
		if equals < 0 {
			return unescape(found)
		}
		name := rest[:equals]
		for len(name) > 0 && name[len(name)-1] <= ' ' {
			name = name[:len(name)-1]
		}
		for rest = rest[equals+1:]; len(rest) > 0 && rest[0] <= ' '; {
			rest = rest[1:]
		}
		if len(rest) == 0 {
			return unescape(found)
		}
		length := bytes.IndexByte(rest[1:], rest[0])
		if length < 0 {
			return unescape(found)
		}
		value := rest[1 : 1+length]
		rest = rest[2+length:]
		if before := len(name) - len(local) - 1; before >= 0 && string(name[before+1:]) == local {
			switch {
			case bytes.HasSuffix(name[:before+1], []byte("xmlns:")):
			case local[0] == ':' || name[before] <= ' ':
				return unescape(value)
			case name[before] == ':' && found == nil:
				found = value
			}
		}
	}
}

// Int returns an attribute that is a whole number of up to 31 bits, or else the fallback.
func (s *Scanner) Int(local string, fallback int) int {
	if value := s.AttrBytes(local); len(value) > 0 {
		if n, err := strconv.ParseUint(string(value), 10, 31); err == nil {
			return int(n)
		}
	}
	return fallback
}

// Bool reports whether an attribute is true.
func (s *Scanner) Bool(local string) bool {
	value := string(s.AttrBytes(local))
	return value == "1" || value == "true" || value == "on"
}

func unescape(raw []byte) []byte {
	if bytes.IndexByte(raw, '&') < 0 {
		return raw
	}
	return []byte(html.UnescapeString(string(raw)))
}
