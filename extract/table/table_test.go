package table

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"garage/internal/corpus"
)

func TestWaysToSaveOneTable(t *testing.T) {
	const want = "name\tsum\tnote\nAnn\t1,5\ta \"b\" c\nBo\t\tx"
	for _, saved := range []string{
		"name,sum,note\nAnn,\"1,5\",\"a \"\"b\"\"\nc\"\nBo,,x\n",
		"name;sum;note\nAnn;1,5;a \"b\" c\nBo;;x",
		"name\tsum\tnote\t\n\n\t\t\nAnn\t1,5\ta \"b\" c\t\nBo\t\tx\t",
		"name | sum | note\nAnn | \"1,5\" | a \"b\" c\nBo | | x\n",
		"sep=^\nname^sum^note\nAnn^1,5^a \"b\" c\nBo^^x\n",
	} {
		e := Read([]byte(saved))
		if string(e.Text) != want || !slices.Equal(e.Headings, []corpus.Heading{{Level: 1, Text: "name\tsum\tnote"}}) {
			t.Errorf("%q: got %q with %v", saved, e.Text, e.Headings)
		}
	}
}

func TestHeaderAndTitle(t *testing.T) {
	for _, c := range []struct{ saved, title, header string }{
		{"Sales, 2024;;\n\na;b;c\n1;2;3\n4;5\n6;7;8;9\n1;2;3", "Sales, 2024", "a\tb\tc"},
		{"# exported today\nGroup,,Other\na,b,c\n1,2,3\n4,5,6", "", "a\tb\tc"},
		{",a\nx,1\ny,2", "", "\ta"},
		{"name\nAnn\nBo", "", "name"},
		{"1,2\n3,4", "", ""},
	} {
		e, header := Read([]byte(c.saved)), ""
		for _, h := range e.Headings {
			header += h.Text
		}
		if e.Title != c.title || header != c.header {
			t.Errorf("%q: got title %q and header %q", c.saved, e.Title, header)
		}
	}
}

func TestStrayQuoteKeepsItsRows(t *testing.T) {
	got := Read([]byte("a,b\n\"open,1\n5\" nail,2\n\"x, y\",3\n\"last,4")).Text
	if want := "a\tb\n\"open\t1\n5\" nail\t2\nx, y\t3\n\"last\t4"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzNoLetterIsLost(f *testing.F) {
	f.Add("a,\"b\"\"\n,c\"\n\"d;e\tf")
	letters := func(s string) string {
		return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) }), "")
	}
	f.Fuzz(func(t *testing.T, saved string) {
		if !utf8.ValidString(saved) || bytes.Contains(bytes.ToLower([]byte(saved)), []byte("sep=")) {
			return
		}
		if got := string(Read([]byte(saved)).Text); letters(got) != letters(saved) {
			t.Errorf("%q became %q", saved, got)
		}
	})
}
