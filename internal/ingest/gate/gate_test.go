package gate

import (
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"garage/extract"
	"garage/internal/corpus"
)

// generate writes 200 lines from a pattern. In it, a time layout stands between « and », and advances by step
// with each line; # is a number and ~ is some words.
func generate(pattern string, step time.Duration) string {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("rain garden letter walked supper called river quiet market bread mended train late friend read")
	before, rest, _ := strings.Cut(pattern, "«")
	layout, after, _ := strings.Cut(rest, "»")
	var text strings.Builder
	for i := range 200 {
		at := time.Date(2024, 3, 5, 7, 0, 0, 0, time.UTC).Add(time.Duration(i) * step)
		for _, r := range before + at.Format(layout) + after + "\n" {
			switch r {
			case '#':
				fmt.Fprint(&text, random.IntN(9000))
			case '~':
				random.Shuffle(len(words), func(a, b int) { words[a], words[b] = words[b], words[a] })
				text.WriteString(strings.Join(words[:4], " "))
			default:
				text.WriteRune(r)
			}
		}
	}
	return text.String()
}

func check(name, text string) error {
	format, _ := extract.ByName(name)
	return Check(format, &corpus.Extraction{Text: []byte(text)})
}

func randomBytes() []byte {
	data := make([]byte, 6000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

var (
	syslog   = generate("«Jan _2 15:04:05» host sshd[#]: ~", time.Minute)
	minified = strings.Repeat("function a(b,c){return b?c[0]:d.e(b);var f=1}", 500)
)

func TestNoiseIsRejected(t *testing.T) {
	encoded := base64.StdEncoding.EncodeToString(randomBytes())
	var wrapped string
	for i := 0; i+76 < len(encoded); i += 76 {
		wrapped += encoded[i:i+76] + "\n"
	}
	for _, c := range []struct{ name, text, signal string }{
		{"syslog.txt", syslog, "process ids"},
		{"access.log", generate(`10.0.#.# - - [«02/Jan/2006:15:04:05 -0700»] "GET /# HTTP/1.1" 200 #`, time.Hour), "requests"},
		{"traces.log", generate("«2006-01-02 15:04:05,000» ERROR ~\n\tat a.B.c(B.java:#)\n\tat a.D.e(D.java:#)", time.Second), "log levels"},
		{"levels.jsonl", generate(`{"level":"info","ts":17#.#,"msg":"~"}`, 0), "log levels"},
		{"events.jsonl", generate(`{"time":"«2006-01-02T15:04:05Z»","event":"cache miss","id":#}`, time.Second), "repeat"},
		{"kernel.txt", generate("[   «05.000000»] ~", time.Millisecond), "timestamp"},
		{"burst.log", generate("«2006-01-02 15:04:05» ~", time.Second/8), "to the second"},
		{"poll.log", generate("«2006/01/02 15:04:05» polled queue # with # jobs", time.Minute), "repeat"},
		{"hexdump.txt", hex.Dump(randomBytes()), "columns of hex"},
		{"hex.txt", hex.EncodeToString(randomBytes()), "long runs"},
		{"line.txt", encoded, "base64"},
		{"wrapped.txt", wrapped, "base64"},
		{"app.js", generate("// ~", 0) + minified, "minified"},
		{"app.css", strings.Repeat(".a>b{margin:0 auto;color:#fff}", 200), "minified"},
	} {
		refusal, ok := errors.AsType[*corpus.RefusalError](check(c.name, c.text))
		if !ok || refusal.Outcome != corpus.Rejected || !strings.Contains(refusal.Reason, c.signal) ||
			!strings.Contains(refusal.Reason, "--quality-gate=false") {
			t.Errorf("%s: got %v, want a rejection for %q", c.name, refusal, c.signal)
		}
	}
}

func TestWhatPeopleKeepStays(t *testing.T) {
	const day = 24 * time.Hour
	for name, text := range map[string]string{
		"numbers.txt":    generate("#.# #.# # #", 0),
		"columns.txt":    generate("«2006 2006 2006 2006» 1200 1300", day),
		"readings.txt":   generate("«2006-01-02 15:04:05.000» #.# #.# ok", time.Second/10),
		"journal.txt":    generate("«2006-01-02 15:04» Ran # metres in the park", time.Hour),
		"seconds.txt":    generate("«2006-01-02 15:04:05» Ran # metres in the park", day),
		"diary.log":      generate("«2006-01-02 15:04:05» ~", time.Hour),
		"changelog.txt":  generate("«2006-01-02» v1.#.# Fixed ERROR #", day),
		"chat.txt":       generate("[«02/01/2006, 3:04:05 PM»] Ann Lee: see you at # then", time.Second/2),
		"irc.log":        generate("«15:04:05» <ann> see you at # then", time.Second),
		"chat.jsonl":     generate(`{"time":"«2006-01-02T15:04:05Z»","from":"Ann","text":"~"}`, time.Minute),
		"subtitles.txt":  generate("#\n«15:04:05,000 --> 15:04:05,000»\n~\n", time.Second),
		"transcript.txt": generate("[«15:04:05»] ~", 3*time.Second),
		"list.txt":       generate("Invoice # paid in full", 0),
		"paths.txt":      generate("/home/ann/Documents/Projects/Report#/draft#", 0),
		"checksums.txt":  generate(hex.EncodeToString(randomBytes()[:32])+"  holiday-#.jpg", 0),
		"short.log":      syslog[:1000],
		"incident.txt":   generate("~", 0)[:900] + "\n" + syslog,
		"log.csv":        syslog,
		"log.md":         syslog,
		"packed.go":      minified,
		"source.js":      generate("const a# = f(b, #);", 0),
		"picture.css":    "a { background: url(data:image/png;base64," + base64.StdEncoding.EncodeToString(randomBytes()) + ") }",
	} {
		if err := check(name, text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzShortTextsStay(f *testing.F) {
	f.Add("10:00:00 a\n{\"ts\":1}\n[ 1.000000] b:\n00 11 22 33 44 55 66 aa\n")
	f.Fuzz(func(t *testing.T, text string) {
		isShort := len(text) < minBytes && strings.Count(text, "\n") < minLines-1
		for _, name := range []string{"a.txt", "a.js"} {
			if err := check(name, text); err != nil && isShort {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}
