package text

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"garage/internal/corpus"
)

// maxFrontMatterBytes bounds what is handed to a parser.
const maxFrontMatterBytes = 32 << 10

// fields are the values of front matter by lower-case name.
type fields map[string][]string

// readFrontMatter records the metadata of YAML or TOML front matter, and returns the offset of the body.
func readFrontMatter(e *corpus.Extraction) int {
	block, fence, end := frontMatter(e.Text[:min(len(e.Text), maxFrontMatterBytes)])
	if end == 0 {
		return 0
	}
	parse := fields.addYAML
	if fence == "+++" {
		parse = fields.addTOML
	}
	found := fields{}
	if parse(found, block) != nil {
		// One bad line, often a colon in an unquoted title, need not cost the others.
		for _, line := range lines(block, 0) {
			if len(line) > 0 && line[0] > ' ' && parse(found, line) != nil {
				if name, value, ok := bytes.Cut(line, []byte(": ")); ok {
					found.add(string(name), string(bytes.Trim(value, `"' `)))
				}
			}
		}
	}
	if len(found) == 0 {
		return 0 // Two rules with prose between them.
	}
	for _, name := range append([]string{"date"}, slices.Sorted(maps.Keys(found))...) {
		for _, value := range found[name] {
			setField(e, name, value)
		}
	}
	return end
}

func frontMatter(text []byte) (block []byte, fence string, end int) {
	start := 0
	for offset, line := range lines(text, 0) {
		switch {
		case fence == "" && len(line) == 0:
		case fence == "":
			if fence, start = string(line), offset+len(line); fence != "---" && fence != "+++" {
				return nil, "", 0
			}
		case string(line) == fence || string(line) == "...":
			return text[start:offset], fence, offset + len(line)
		}
	}
	return nil, "", 0
}

func (f fields) add(name, value string) {
	name = strings.ToLower(name)
	f[name] = append(f[name], value)
}

// addYAML works on nodes, which keep a value as it was typed and expand no aliases.
func (f fields) addYAML(block []byte) error {
	var document map[string]yaml.Node
	if err := yaml.Unmarshal(block, &document); err != nil {
		return err
	}
	for name, node := range document {
		f.addNode(name, &node)
	}
	return nil
}

func (f fields) addNode(name string, node *yaml.Node) {
	if node.Kind == yaml.ScalarNode && node.Tag != "!!null" {
		f.add(name, node.Value)
	}
	for i, child := range node.Content {
		// A person may be a mapping with a name.
		if node.Kind == yaml.SequenceNode || i%2 == 1 && node.Content[i-1].Value == "name" {
			f.addNode(name, child)
		}
	}
}

func (f fields) addTOML(block []byte) error {
	var document map[string]any
	if err := toml.Unmarshal(block, &document); err != nil {
		return err
	}
	for name, value := range document {
		f.addValue(name, value)
	}
	return nil
}

func (f fields) addValue(name string, value any) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			f.addValue(name, item)
		}
	case map[string]any:
		f.addValue(name, value["name"])
	case time.Time:
		f.add(name, value.Format(time.RFC3339))
	default:
		f.add(name, fmt.Sprint(value))
	}
}
