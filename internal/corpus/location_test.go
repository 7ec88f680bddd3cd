package corpus

import "testing"

func TestURIRoundTrip(t *testing.T) {
	for _, location := range []Location{
		{Path: "/a/b c.txt"},
		{Path: "/wow!/100%/#1?.txt"},
		{Path: "/caf\xe9.zip", Members: []string{"in!/ner.zip", "../x\n.txt"}},
	} {
		parsed, err := ParseLocation(location.URI())
		if err != nil || !parsed.Equal(location) {
			t.Errorf("%s parses as %q, %v", location.URI(), parsed, err)
		}
	}
	if _, err := ParseLocation("relative/path"); err == nil {
		t.Error("a relative path was accepted")
	}
}

func TestWithin(t *testing.T) {
	if !Within("/a/b", "/a") || !Within("/a", "/a") || !Within("/a", "/") || Within("/ab", "/a") {
		t.Error("Within must compare whole path elements")
	}
}
