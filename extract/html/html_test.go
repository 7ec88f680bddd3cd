package html

import (
	"slices"
	"testing"
	"time"

	"garage/internal/corpus"
)

func TestVisibleText(t *testing.T) {
	for page, want := range map[string]string{
		"<P>un<B>brok</B>en  <i>and</i>\n spaced<DIV>next<br>line":                    "unbroken and spaced\nnext\nline",
		"<p>one</p><p>two</p><ul><li>a<li>b</ul>":                                     "one\n\ntwo\n\na\nb",
		"<table><tr><th>a<th>b<tr><td>1</td><td>2</td></table>":                       "a\tb\n1\t2",
		"a<script>'<p>x'</script><style>p{}</style><!-- c --><template>t</template>b": "ab",
		`<script src="x"/>kept<noscript><b>too</b></noscript>`:                        "kept\ntoo",
		`see<img src="x" alt="a &quot;cat&quot;">here`:                                `see a "cat" here`,
		"R&amp;D&nbsp;hy&shy;phen £5 1 < 2":                                           "R&D hyphen £5 1 < 2",
		"<pre>if x:\n    <b>y</b></pre>a   b":                                         "if x:\n    y\n\na b",
	} {
		if got := Read([]byte(page)).Text; string(got) != want {
			t.Errorf("%s: got %q, want %q", page, got, want)
		}
	}
}

func TestMetadataAndHeadings(t *testing.T) {
	e := Read([]byte(`<svg><title>Icon</title></svg><title>A &amp; B</title><meta content="Ann" NAME="Author">
		<meta property="article:published_time" content="2024-03-05T10:00:00Z"><meta name="description" content="About">
		<h1>Top <code>x</code><a>¶</a></h1><h2></h2><h3>Unclosed<p>body`))
	if e.Title != "A & B" || !slices.Equal(e.Authors, []string{"Ann"}) || !e.Date.Equal(time.Date(2024, 3, 5, 10, 0, 0, 0, time.UTC)) {
		t.Errorf("got %q by %q on %v", e.Title, e.Authors, e.Date)
	}
	headings := []corpus.Heading{{Offset: 18, Level: 1, Text: "Top x"}, {Offset: 27, Level: 3, Text: "Unclosed"}}
	if string(e.Text) != "Icon\nA & B\nAbout\n\nTop x¶\n\nUnclosed\n\nbody" || !slices.Equal(e.Headings, headings) {
		t.Errorf("got %q with %v", e.Text, e.Headings)
	}
}
