package query

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

func show(node Node) string {
	list := func(name string, nodes []Node) string {
		for _, n := range nodes {
			name += " " + show(n)
		}
		return "[" + name + "]"
	}
	switch node := node.(type) {
	case Text:
		return fmt.Sprintf([]string{"%s", "<%s>", "%s…"}[node.Match], node.Text)
	case Filter:
		return fmt.Sprintf("%d=%s", node.Field, node.Value)
	case Not:
		return "!" + show(node.Operand)
	case And:
		return list("and", node)
	case Or:
		return list("or", node)
	}
	panic(node)
}

func TestParse(t *testing.T) {
	// Plain words stand before the bar, and what is strict after it.
	for input, want := range map[string]string{
		`tax return`:                 `tax return |`,
		`tax "final notice" -draft`:  `tax | <final notice> !draft`,
		`“curly quotes” inv*`:        `| <curly quotes> inv…`,
		`a b OR c AND d`:             `a | [or b [and c d]]`,
		`a AND b`:                    `| a b`,
		`(a b) OR -(c OR d)`:         `| [or [and a b] ![or c d]]`,
		`(a)`:                        `| a`,
		`a or b and c`:               `a or b and c |`,
		`Type:pdf in:"My Documents"`: `| 1=pdf 2=My Documents`,
		`(type:md OR -name:x) a`:     `a | [or 1=md !4=x]`,
		`https://x.org/a?b=(c) C++`:  `https://x.org/a?b=(c) C++ |`,
		`say "hello`:                 `say "hello |`,
		`(a b`:                       `a b |`,
		`a) f(x) --force - * ""`:     `a) f(x) --force |`,
		`OR a AND`:                   `a |`,
		`OR`:                         `OR |`,
		`type: class::new todo:x`:    `type: class::new todo:x |`,
		`after:soon`:                 `after:soon |`,
		`(-) ()`:                     `|`,
	} {
		parsed, err := Parse(input)
		if err != nil {
			t.Fatal(err)
		}
		var shown []string
		for _, word := range parsed.Words {
			shown = append(shown, show(word))
		}
		shown = append(shown, "|")
		for _, node := range parsed.Strict {
			shown = append(shown, show(node))
		}
		if got := strings.Join(shown, " "); got != want {
			t.Errorf("%s parses as %s, want %s", input, got, want)
		}
	}
}

func TestDatesAreLocalAndBadValuesAreExplained(t *testing.T) {
	parsed, _ := Parse("after:2024/3 before:2025 class:poem")
	for i, want := range []time.Time{time.Date(2024, 3, 1, 0, 0, 0, 0, time.Local), time.Date(2025, 1, 1, 0, 0, 0, 0, time.Local)} {
		if got := parsed.Strict[i].(Filter).Time; !got.Equal(want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if len(parsed.Notices) != 1 || !strings.Contains(parsed.Notices[0], "document, code, communication") {
		t.Errorf("notices are %q", parsed.Notices)
	}
}

func TestTooLong(t *testing.T) {
	if _, err := Parse(strings.Repeat("a", MaxBytes+1)); !errors.Is(err, ErrTooLong) {
		t.Errorf("got %v", err)
	}
}

func checkParse(t *testing.T, input string) {
	t.Helper()
	parsed, err := Parse(input)
	if err != nil && len(input) <= MaxBytes {
		t.Fatalf("%q is refused: %v", input, err)
	}
	for _, word := range parsed.Words {
		if !strings.ContainsRune(input, 0) && !strings.HasPrefix(input[word.Offset:], word.Text) {
			t.Fatalf("%q: %q is not at offset %d", input, word.Text, word.Offset)
		}
	}
	for _, node := range parsed.Strict {
		show(node)
	}
}

func TestNothingIsRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"a", " ", " ", "(", ")", "-", `"`, "AND", "OR", "*", "type:", "after:", "\xff"}
	for range 20000 {
		var input strings.Builder
		for range random.IntN(12) {
			input.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkParse(t, input.String())
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`(a OR "b c") AND -d* type:md`)
	f.Fuzz(checkParse)
}
