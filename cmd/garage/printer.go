package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
	"google.golang.org/protobuf/types/known/timestamppb"
)

// terminal describes where output goes. Its zero value is a pipe or a file.
type terminal struct {
	width  int
	colour bool
}

func terminalOf(file *os.File) terminal {
	if !term.IsTerminal(int(file.Fd())) {
		return terminal{}
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil || width == 0 {
		width = 80
	}
	return terminal{width: width, colour: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

type style string

const (
	plain     style = ""
	bold      style = "1"
	faint     style = "2"
	highlight style = "1;33"
	pathStyle style = "36"
)

// paint returns text from the corpus in a form that is safe to print.
func (t terminal) paint(s style, text string) string {
	if !t.colour || s == plain || text == "" {
		return safe(text)
	}
	return "\x1b[" + string(s) + "m" + safe(text) + "\x1b[0m"
}

// safe replaces control characters, with which a file's name or text could command the terminal.
func safe(text string) string { return safeExcept(text, "") }

func safeExcept(text, allowed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !strings.ContainsRune(allowed, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// printer buffers standard output. A failed write shows when it is flushed.
type printer struct {
	*bufio.Writer
	terminal
}

func (p *printer) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

// note goes to standard error, so that a pipe gets only results.
func note(format string, args ...any) { fmt.Fprintln(os.Stderr, safe(fmt.Sprintf(format, args...))) }

func localTime(t *timestamppb.Timestamp) string { return t.AsTime().Local().Format("2006-01-02 15:04") }

func plural(count int32, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(int(count)) + " " + noun
}
