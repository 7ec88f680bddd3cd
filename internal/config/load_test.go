package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.toml")
	must(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got error %v, want one line with %q", err, part)
	}
}

func TestMissingFileMeansDefaults(t *testing.T) {
	got, err := Load(filepath.Join(t.TempDir(), "absent.toml"))
	if err != nil || !reflect.DeepEqual(got, Default()) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEverySpellingReadsTheSame(t *testing.T) {
	want := Default()
	want.Index.Exclude = []string{"*.log", "~/Privé"}
	want.Watch.Rescan = Duration(90 * time.Minute)
	plain := "[index]\nexclude = [\n  \"*.log\", # noise\n  '~/Privé',\n]\n[watch]\nrescan = \"1h30m\"\n"
	for name, text := range map[string]string{
		"plain":  plain,
		"BOM":    "\ufeff" + plain,
		"CRLF":   strings.ReplaceAll(plain, "\n", "\r\n"),
		"dotted": "index.exclude=['*.log','~/Privé']\n\"watch\" . 'rescan'\t= '90m'",
		"inline": "index = {exclude = ['*.log', '~/Privé']}\nwatch = {rescan = '90m', poll = '30s'}",
	} {
		if got, err := Load(fileWith(t, text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestMistakesNameLineAndKey(t *testing.T) {
	for text, want := range map[string]string{
		"\n[server]\nlisen = 'x'":           `:3: unknown setting "server.lisen"; did you mean server.listen?`,
		"[ocr]\noffline = true":             `:2: unknown setting "ocr.offline"; did you mean offline or`,
		"colour = true":                     `:1: unknown setting "colour"`,
		"\n[indx]":                          `:2: unknown section "indx"`,
		"[[index]]":                         ":1: write [index] with single brackets",
		"offline = 'yes'":                   ":1: offline must be true or false",
		"[index]\r\nworkers = -1":           ":2: index.workers must be a whole number from 0 to 256",
		"[index]\nworkers = 1.5":            ":2: index.workers must be a whole number",
		"[index]\nkeep_versions = 0":        ":2: index.keep_versions must be",
		"[index]\nexclude = '*.log'":        ":2: index.exclude must be a list",
		"[index]\nexclude = ['a[']":         `:2: index.exclude has "a["`,
		"[index]\nexclude = [' ']":          `:2: index.exclude has " "`,
		"[watch]\ndebounce = 5000000":       ":2: watch.debounce must be a time with its unit",
		"[watch]\npoll = '0s'":              `:2: watch.poll must be a time with its unit, from "100ms" to "24h"`,
		"[watch]\npoll = 30s":               ":2: poll is not valid TOML",
		"[server]\nlisten = '7717'":         ":2: server.listen must be a host and a port",
		"[server]\nlisten = ':70000'":       ":2: server.listen must be",
		"[chunks]\noverlap = 300\nsize=400": ":3: chunks.overlap (300) must be at most half of chunks.size (400)",
		"offline = true\noffline = false":   ":2: offline is not valid TOML",
		"\n\n[index":                        ":3: not valid TOML",
	} {
		path := fileWith(t, text)
		_, err := Load(path)
		wantError(t, err, path+want)
	}
}

func TestPasswordsAreNeverShown(t *testing.T) {
	for raw, want := range map[string]string{
		"postgres://me:hunter2@db/garage":                  "postgres://me:xxxxx@db/garage",
		"postgres://db/garage?password=hunter2&user=me":    "postgres://db/garage?password=xxxxx&user=me",
		"postgresql:///g?host=/run&sslpassword=hunter2":    "postgresql:///g?host=/run&sslpassword=xxxxx",
		"postgres://me@db:5432/garage?sslmode=verify-full": "postgres://me@db:5432/garage?sslmode=verify-full",
	} {
		c, err := Set(fileWith(t, ""), "database.url", raw)
		must(t, err)
		if got, _ := c.Get("database.url"); got != want || c.Database.URL != raw || c.Settings()[2].Value != want {
			t.Errorf("%s is shown as %s and kept as %s", raw, got, c.Database.URL)
		}
	}
	for _, value := range []string{
		`"postgres://me:1/hunter2@db/garage"`, `"postgres://me:1?hunter2@db"`, `"postgres://me:hunter2%@db"`,
		`"mysql://me:hunter2@db"`, `"host=db password=hunter2"`, `postgres://me:hunter2@db`, `"postgres://me:hunter2@db`,
	} {
		_, err := Load(fileWith(t, "[database]\nurl = "+value))
		if err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got error %v", value, err)
		}
	}
}

func TestNeedsRestart(t *testing.T) {
	var got []string
	for _, setting := range Default().Settings() {
		if NeedsRestart(setting.Key) {
			got = append(got, setting.Key)
		}
	}
	if want := []string{"offline", "server.listen", "database.url"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
