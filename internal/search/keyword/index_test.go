package keyword

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"garage/internal/corpus"
	"garage/internal/search/query"
)

type document struct {
	Unit
	body string
}

func prose(item corpus.ItemID, name, body string) document {
	return document{Unit{Item: item, Copies: uint64(item), Folder: "/d", Name: name, Profile: Profile{Source: 1, Class: corpus.Document}}, body}
}

func openIndex(t *testing.T, dir string) *Index {
	t.Helper()
	x, err := Open(dir, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func put(t *testing.T, x *Index, documents ...document) {
	t.Helper()
	builder := x.NewBuilder()
	var replaced []corpus.ItemID
	for _, d := range documents {
		builder.Add(&d.Unit, []byte(d.body))
		replaced = append(replaced, d.Item)
	}
	segment, err := builder.Finish()
	if err != nil {
		t.Fatal(err)
	}
	x.Apply(replaced, []*Segment{segment}, Cursor{Seq: x.Cursor().Seq + 1})
}

func search(t *testing.T, x *Index, text string, change func(*Request)) *Result {
	t.Helper()
	parsed, err := query.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	request := &Request{Query: parsed, Scope: corpus.OwnerScope, Typing: -1, Limit: 1000, Select: func(f query.Filter) Selector {
		return Selector{Profile: func(p Profile) bool { return p.Class == f.Class }}
	}}
	if change != nil {
		change(request)
	}
	result, err := x.Search(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func itemsOf(result *Result) []corpus.ItemID {
	items := []corpus.ItemID{}
	for _, hit := range result.Hits {
		items = append(items, hit.Item)
	}
	return items
}

func TestWhatQueriesFind(t *testing.T) {
	x := openIndex(t, t.TempDir())
	code := prose(3, "c.go", "func parseHTTPRequest(max_file_bytes int) { connections++ }")
	code.Profile.Class = corpus.Code
	put(t, x,
		prose(1, "a.txt", "The YouTube video of the café. Version 1.0.21 fixes INV-2024/117; write to ann@example.com."),
		prose(2, "b.txt", "In 2024 we wrote C code at high speed, connecting example number 117 to the com port."),
		code,
		prose(4, "d.txt", "東京都に住んでいます。ภาษาไทยง่ายมาก 서울특별시에서"),
		prose(5, "e.txt", "این کتاب\u200cها خوانده می\u200cشود در سال ۱۴۰۳"),
		prose(6, "f.txt", "to be or not to be: C++ is high-speed; 京都"),
	)
	for text, want := range map[string][]corpus.ItemID{
		`CAFE`: {1}, `"youtube video"`: {1}, `"video of the cafe"`: {1}, `"video the cafe"`: {}, `"cafe the"`: {},
		`1.0.21`: {1}, `1.0.2`: {}, `INV-2024/117`: {1}, `ann@example.com`: {1}, `C++`: {6},
		`parseHTTPRequest`: {3}, `parsehttprequest`: {3}, `HTTPRequest`: {3}, `request`: {3}, `"parse http request"`: {3},
		`max_file_bytes`: {3}, `maxFileBytes`: {3}, `max_fi*`: {3},
		`connection`: {2}, `connections`: {3, 2}, `"connection"`: {}, `connect*`: {2, 3},
		`東京都`: {4, 6}, `"東京都"`: {4}, `住`: {4}, `ไทย`: {4}, `특별시`: {4},
		`كتاب`: {5}, `کتابها`: {5}, `"خوانده میشود در"`: {5}, `"خوانده می شود در"`: {5}, `1403`: {5},
		`"to be or not to be"`: {6}, `the port`: {2}, `high-speed -C++`: {2},
		`example -cafe`: {2}, `example AND port`: {2}, `(cafe OR port) AND -2024`: {}, `class:code`: {3},
	} {
		got := itemsOf(search(t, x, text, nil))
		if text == "connect*" {
			slices.Sort(got)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s finds %v, want %v", text, got, want)
		}
	}
}

func TestRanking(t *testing.T) {
	filler := strings.Repeat("lorem ipsum ", 200)
	titled := prose(2, "b.txt", "garden notes")
	titled.Title = "My garden year"
	for _, c := range []struct {
		name, query string
		second      document
		first       document
	}{
		{"the exact form", "running", prose(1, "a.txt", "she runs daily"), prose(2, "b.txt", "she running daily")},
		{"all the words", "red fox", prose(1, "a.txt", "fox fox fox fox"), prose(2, "b.txt", "red "+filler+"fox")},
		{"words side by side", "red fox", prose(1, "a.txt", "red a b c d e f g fox"), prose(2, "b.txt", "a b c d e f g red fox")},
		{"the title", "garden", prose(1, "a.txt", "garden notes"), titled},
		{"the whole name", "tax return", prose(1, "a.txt", strings.Repeat("tax return ", 50)), prose(2, "Tax_Return.pdf", "")},
		{"the whole identifier", "max_bytes", prose(1, "a.txt", "max bytes"), prose(2, "b.txt", "max_bytes")},
	} {
		x := openIndex(t, t.TempDir())
		put(t, x, c.second, c.first, prose(3, "c.txt", "red "+filler), prose(4, "d.txt", "red"))
		if got := itemsOf(search(t, x, c.query, nil)); len(got) < 2 || got[0] != 2 || got[1] != 1 {
			t.Errorf("%s should come first, but the order is %v", c.name, got)
		}
	}
}

func TestScopeAppliesBeforeCopiesCollapse(t *testing.T) {
	x := openIndex(t, t.TempDir())
	file, attached, mail := prose(1, "a.txt", "contract"), prose(2, "a.txt", "contract"), prose(3, "m.eml", "contract confidential")
	attached.Copies, attached.Member, attached.Profile.Class, mail.Profile.Class = 1, true, corpus.Communication, corpus.Communication
	put(t, x, attached, file, mail)
	byClass := func(r *Request) { r.Facets = append(r.Facets, func(p Profile) string { return p.Class.String() }) }

	all := search(t, x, "contract", byClass)
	if !slices.Equal(itemsOf(all), []corpus.ItemID{1, 3}) || !slices.Equal(all.Hits[0].Copies, []corpus.ItemID{2}) ||
		all.Total != 2 || all.Facets[0]["document"] != 1 || all.Facets[0]["communication"] != 2 {
		t.Errorf("the owner sees %+v", all)
	}
	narrow := func(r *Request) { byClass(r); r.Scope = corpus.Scope{} }
	if seen := search(t, x, "contract", narrow); len(seen.Hits) != 1 || seen.Hits[0].Copies != nil || seen.Total != 1 || len(seen.Facets[0]) != 1 {
		t.Errorf("a narrow scope sees %+v", seen)
	}
	if got := search(t, x, "confidental", nil).Corrections; len(got) != 1 || got[0].Word != "confidential" {
		t.Errorf("the owner's corrections are %v", got)
	}
	if got := search(t, x, "confidental", narrow).Corrections; got != nil {
		t.Errorf("a correction leaks %v", got)
	}
}

func TestCorrections(t *testing.T) {
	x := openIndex(t, t.TempDir())
	put(t, x, prose(1, "a.txt", "receive separate house"), prose(2, "b.txt", "house horse"))
	for typed, want := range map[string]string{"receiev": "receive", "seperete": "separate", "hoxse": "house", "eceive": "receive", "zzzzzz": "", "horse": "", `"receiev separate"`: "receive", "house AND hoxse": "house", "house -hoxse": ""} {
		got := ""
		for _, c := range search(t, x, typed, nil).Corrections {
			got = c.Word
		}
		if got != want {
			t.Errorf("%s is corrected to %q, want %q", typed, got, want)
		}
	}
}

func TestOnlyWhatWasSavedSurvivesAndDamageStartsAfresh(t *testing.T) {
	dir := t.TempDir()
	x := openIndex(t, dir)
	put(t, x, prose(1, "a.txt", "one"), prose(2, "b.txt", "one"))
	x.Apply([]corpus.ItemID{2}, nil, Cursor{Seq: 7})
	if err := x.Save(); err != nil {
		t.Fatal(err)
	}
	put(t, x, prose(1, "a.txt", "two"))

	x = openIndex(t, dir)
	if got := itemsOf(search(t, x, "one OR two", nil)); !slices.Equal(got, []corpus.ItemID{1}) || x.Cursor().Seq != 7 {
		t.Fatalf("after a crash it finds %v at %v", got, x.Cursor())
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(files) != 2 {
		t.Fatalf("want a manifest and one segment, got %v", files)
	}
	for _, damaged := range files {
		for name, damage := range map[string]func([]byte) []byte{
			"flipped":   func(data []byte) []byte { data[len(data)/2] ^= 1; return data },
			"truncated": func(data []byte) []byte { return data[:len(data)/2] },
			"emptied":   func([]byte) []byte { return nil },
		} {
			copied := t.TempDir()
			for _, file := range files {
				data, err := os.ReadFile(file)
				if file == damaged {
					data = damage(data)
				}
				if err != nil || os.WriteFile(filepath.Join(copied, filepath.Base(file)), data, 0o600) != nil {
					t.Fatal(err)
				}
			}
			if x := openIndex(t, copied); len(x.Items()) > 0 || x.Cursor() != (Cursor{}) {
				t.Errorf("%s %s was believed", name, filepath.Base(damaged))
			}
		}
	}
}
