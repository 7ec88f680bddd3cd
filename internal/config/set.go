package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/google/renameio/v2"
)

// editing keeps two calls of Set from losing each other's change.
var editing sync.Mutex

// Set changes one setting in the file at path and returns all of them. The rest of the file stays as
// written. The change is on disk when Set returns, and nothing is written unless the result is valid.
func Set(path, key, value string) (Config, error) {
	scratch := Default()
	f, err := scratch.field(key)
	if err != nil {
		return Config{}, err
	}
	literal := f.literal(value)
	if err := f.assign(literal); err != nil {
		return Config{}, fmt.Errorf("%s %w", key, err)
	}

	editing.Lock()
	defer editing.Unlock()
	doc, err := readDocument(path)
	if err != nil {
		return Config{}, err
	}
	edited, err := parseDocument(path, doc.with(key, literal))
	if err != nil {
		return Config{}, fmt.Errorf("%s: cannot place %s in this file; edit it by hand", path, key)
	}
	c, err := edited.config()
	if err != nil {
		return Config{}, err
	}
	if err := replaceFile(path, edited.text); err != nil {
		return Config{}, fmt.Errorf("save %s: %w", path, err)
	}
	return c, nil
}

// with returns the text with key set: in place, else after its section's last key, else in a new section.
func (d *document) with(key, literal string) string {
	if i := slices.IndexFunc(d.assignments, func(a assignment) bool { return a.key == key }); i >= 0 {
		return d.text[:d.assignments[i].start] + literal + d.text[d.assignments[i].end:]
	}
	section, name := splitKey(key)
	line := name + " = " + literal
	if section == "" {
		return line + d.newline() + d.text
	}
	for _, sibling := range slices.Backward(d.assignments) {
		switch {
		case !strings.HasPrefix(sibling.key, section+"."):
		case sibling.inline:
			return d.text[:sibling.end] + ", " + line + d.text[sibling.end:]
		case sibling.table == "":
			return d.withLinesAfter(sibling.end, section+"."+line)
		default:
			return d.withLinesAfter(sibling.end, line)
		}
	}
	if i := slices.IndexFunc(d.headers, func(h header) bool { return h.section == section }); i >= 0 {
		return d.withLinesAfter(d.headers[i].offset, line)
	}
	if d.text == "" {
		return d.withLinesAfter(0, "["+section+"]", line)
	}
	return d.withLinesAfter(len(d.text)-1, "", "["+section+"]", line)
}

// withLinesAfter returns the text with lines added below the line that holds offset.
func (d *document) withLinesAfter(offset int, lines ...string) string {
	text, newline := d.text, d.newline()
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += newline
	}
	next := offset + strings.IndexByte(text[offset:], '\n') + 1
	return text[:next] + strings.Join(lines, newline) + newline + text[next:]
}

func (d *document) newline() string {
	if strings.Contains(d.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// replaceFile writes through a link, so that a file kept among the user's dotfiles stays there.
func replaceFile(path, text string) error {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		if missing, err := os.Readlink(path); err == nil {
			return fmt.Errorf("it links to %s, which is missing; create that file or remove the link", missing)
		}
		target, err = path, os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return err
	}
	dir, err := os.Open(filepath.Dir(target))
	if err != nil {
		return err
	}
	defer dir.Close()
	// renameio.WriteFile would keep the old file's looser permissions.
	pending, err := renameio.NewPendingFile(target, renameio.WithTempDir(dir.Name()), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return err
	}
	if _, err := pending.WriteString(text); err != nil {
		return errors.Join(err, pending.Cleanup())
	}
	if err := pending.CloseAtomicallyReplace(); err != nil {
		return errors.Join(err, pending.Cleanup())
	}
	return dir.Sync()
}
