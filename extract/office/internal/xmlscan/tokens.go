package xmlscan

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
)

const (
	bufferBytes = 32 << 10
	// maxTokenBytes bounds one tag or one run of text, and what Text gathers.
	maxTokenBytes = 64 << 20
	// maxDepth bounds the recursion of readers.
	maxDepth = 1000
)

var (
	errTooLong = errors.New("an XML token is over 64 MiB long")
	errTooDeep = errors.New("XML elements are nested over 1,000 deep")
	errStray   = errors.New("an XML end tag has no start")
)

type token uint8

const (
	stop token = iota
	start
	end
	text
)

// next reads one token. An empty element gives a start and an end.
func (s *Scanner) next() token {
	if s.isEmpty {
		s.isEmpty = false
		s.depth--
		return end
	}
	for s.err == nil {
		rest := s.buffer[s.at:]
		kind, length := s.cut(rest)
		if length == 0 {
			s.fill()
			continue
		}
		s.at += length
		if kind != stop {
			return kind
		}
	}
	return stop
}

// cut takes the token at the start of rest. The length is 0 if it is incomplete; the kind is stop if it is ignored.
func (s *Scanner) cut(rest []byte) (kind token, length int) {
	if len(rest) < 2 {
		return stop, 0
	}
	if rest[0] != '<' {
		length = max(0, bytes.IndexByte(rest, '<'))
		s.raw, s.isLiteral = rest[:length], false
		return text, length
	}
	switch rest[1] {
	case '/':
		if length = bytes.IndexByte(rest, '>') + 1; length > 0 {
			if s.depth--; s.depth < 0 {
				s.err = errStray
			}
		}
		return end, length
	case '?':
		return stop, through(rest, "?>")
	case '!':
		return s.cutDeclaration(rest)
	}
	return start, s.cutStart(rest)
}

// cutDeclaration ignores the declarations of a document type one by one, so no entity is ever defined.
func (s *Scanner) cutDeclaration(rest []byte) (kind token, length int) {
	const open, shut = "<![CDATA[", "]]>"
	switch {
	case bytes.HasPrefix(rest, []byte("<!--")):
		return stop, through(rest, "-->")
	case bytes.HasPrefix(rest, []byte(open)):
		if length = through(rest, shut); length > 0 {
			s.raw, s.isLiteral = rest[len(open):length-len(shut)], true
		}
		return text, length
	}
	return stop, through(rest, ">")
}

func (s *Scanner) cutStart(rest []byte) (length int) {
	local, i := 1, 1
	for ; i < len(rest) && rest[i] > ' ' && rest[i] != '>' && rest[i] != '/'; i++ {
		if rest[i] == ':' {
			local = i + 1
		}
	}
	for nameEnd := i; i < len(rest); i++ {
		switch c := rest[i]; c {
		case '"', '\'':
			quoted := bytes.IndexByte(rest[i+1:], c)
			if quoted < 0 {
				return 0
			}
			i += quoted + 1
		case '>':
			s.name, s.raw, s.isEmpty = s.intern(rest[local:nameEnd]), rest[nameEnd:i], rest[i-1] == '/'
			if s.depth++; s.depth > maxDepth {
				s.err = errTooDeep
			}
			return i + 1
		}
	}
	return 0
}

// intern spares an allocation for each tag. It never returns CharData.
func (s *Scanner) intern(name []byte) string {
	if len(name) == 0 {
		return "?"
	}
	slot := &s.names[byte(len(name))*37+name[0]*11+name[len(name)/2]*5+name[len(name)-1]]
	if *slot != string(name) {
		*slot = string(name)
	}
	return *slot
}

func through(rest []byte, closer string) int {
	if at := bytes.Index(rest, []byte(closer)); at >= 0 {
		return at + len(closer)
	}
	return 0
}

// fill at least doubles an incomplete token, so that scanning it again takes linear time in all.
func (s *Scanner) fill() {
	kept := copy(s.buffer, s.buffer[s.at:])
	s.buffer, s.at = s.buffer[:kept], 0
	switch {
	case errors.Is(s.readErr, io.EOF) && s.depth > 0:
		s.err = io.ErrUnexpectedEOF
	case kept > maxTokenBytes:
		s.err = cmp.Or(s.readErr, errTooLong)
	default:
		s.err = s.readErr
	}
	if s.err != nil {
		return
	}
	s.buffer = slices.Grow(s.buffer, max(kept, bufferBytes-kept))
	for len(s.buffer) <= 2*kept && len(s.buffer) < cap(s.buffer) && s.readErr == nil {
		var n int
		n, s.readErr = s.source.Read(s.buffer[len(s.buffer):cap(s.buffer)])
		s.buffer = s.buffer[:len(s.buffer)+n]
	}
}
