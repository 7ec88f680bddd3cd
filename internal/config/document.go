package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// document is a settings file, with the place of everything in it.
type document struct {
	path, text  string
	headers     []header
	assignments []assignment
}

// header is a [section] line.
type header struct {
	section string
	offset  int
}

// assignment is one key = value.
type assignment struct {
	key        string // in full, with its section
	table      string // the header or inline table that it stands in
	inline     bool
	start, end int // of the value
}

// readDocument takes a missing file for an empty one.
func readDocument(path string) (*document, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return parseDocument(path, string(data))
}

func parseDocument(path, text string) (*document, error) {
	// The parser alone lets repeated keys and tables through.
	if err := toml.Unmarshal([]byte(text), &struct{}{}); err != nil {
		return nil, syntaxError(path, text, err)
	}
	doc := &document{path: path, text: text}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	section := ""
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			doc.addAssignment(node, section, false)
			continue
		}
		var keyEnd int
		section, keyEnd = dottedKey("", node)
		doc.headers = append(doc.headers, header{section, keyEnd})
		if node.Kind == unstable.ArrayTable {
			return nil, doc.errorAt(keyEnd, fmt.Errorf("write [%s] with single brackets", section))
		}
	}
	return doc, parser.Error()
}

func (d *document) addAssignment(node *unstable.Node, table string, inline bool) {
	key, keyEnd := dottedKey(table, node)
	if value := node.Value(); value.Kind == unstable.InlineTable && value.Child() != nil {
		for children := value.Children(); children.Next(); {
			d.addAssignment(children.Node(), key, true)
		}
		return
	}
	end := int(node.Raw.Offset + node.Raw.Length)
	start := end - len(strings.TrimLeft(d.text[keyEnd:end], " \t="))
	d.assignments = append(d.assignments, assignment{key, table, inline, start, end})
}

// dottedKey returns node's key within table, and the offset just past it.
func dottedKey(table string, node *unstable.Node) (key string, end int) {
	key = table
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		key += "." + string(part.Data)
		end = int(part.Raw.Offset + part.Raw.Length)
	}
	return strings.TrimPrefix(key, "."), end
}

func (d *document) errorAt(offset int, err error) error {
	return fmt.Errorf("%s:%d: %w", d.path, 1+strings.Count(d.text[:offset], "\n"), err)
}

// syntaxError names the line's key but never quotes its value, which may be a password.
func syntaxError(path, text string, err error) error {
	reason := strings.TrimPrefix(err.Error(), "toml: ")
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: not valid TOML: %s", path, reason)
	}
	row, _ := located.Position()
	lines := strings.Split(text, "\n")
	if key := leadingKey.FindStringSubmatch(lines[min(row, len(lines))-1]); key != nil {
		return fmt.Errorf(`%s:%d: %s is not valid TOML (%s); set a key once, with text in "straight quotes"`, path, row, key[1], reason)
	}
	return fmt.Errorf("%s:%d: not valid TOML (%s); a line is [section], key = value, or # comment", path, row, reason)
}

var leadingKey = regexp.MustCompile(`^\s*([\w.-]+)\s*=`)
