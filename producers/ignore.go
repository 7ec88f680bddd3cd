package producers

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

const maxIgnoreBytes = 1 << 20

// pattern is one line in gitignore's syntax.
type pattern struct {
	glob string
	// dir, with a final slash, is where an anchored glob starts.
	dir                         string
	anchored, dirsOnly, negated bool
	line, origin                string
}

func (p *pattern) reason() string {
	if p.negated {
		return ""
	}
	return fmt.Sprintf("%q in %s excludes it", p.line, p.origin)
}

// readPatterns returns outer followed by the file's patterns. The file may be a link, as dotfiles often are.
func readPatterns(outer []pattern, path, dir string) ([]pattern, error) {
	content, err := readIgnoreFile(path)
	if err != nil {
		return outer, fmt.Errorf("its %s cannot be read: %w", filepath.Base(path), err)
	}
	return slices.Concat(outer, parsePatterns(strings.Split(string(content), "\n"), dir, path)), nil
}

func readIgnoreFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(transform.NewReader(io.LimitReader(file, maxIgnoreBytes), unicode.BOMOverride(transform.Nop)))
}

// Braces are plain characters to git.
var escapeBraces = strings.NewReplacer(`\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

func parsePatterns(lines []string, dir, origin string) []pattern {
	var patterns []pattern
	for _, line := range lines {
		line = strings.TrimRight(line, "\r ")
		if strings.HasSuffix(line, `\`) {
			line += " "
		}
		if line == "" || line[0] == '#' {
			continue
		}
		p := pattern{dir: Join(dir, ""), line: line, origin: origin}
		line, p.negated = strings.CutPrefix(line, "!")
		line, p.dirsOnly = strings.CutSuffix(line, "/")
		p.anchored = strings.Contains(line, "/")
		// To git, "a/**" is what lies in a, and not a itself.
		if strings.HasSuffix(line, "/**") {
			line += "/*"
		}
		p.glob = norm.NFC.String(escapeBraces.Replace(strings.TrimPrefix(line, "/")))
		if doublestar.ValidatePattern(p.glob) {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// lastMatch returns the pattern that decides, or nil.
func lastMatch(patterns []pattern, path, name string, isDir bool) *pattern {
	if len(patterns) == 0 {
		return nil
	}
	name = norm.NFC.String(name)
	for i := len(patterns) - 1; i >= 0; i-- {
		p, subject := &patterns[i], name
		if p.anchored {
			subject = norm.NFC.String(path[len(p.dir):])
		}
		if (isDir || !p.dirsOnly) && doublestar.MatchUnvalidated(p.glob, subject) {
			return p
		}
	}
	return nil
}
