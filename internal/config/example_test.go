package config

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func keysOf(doc *document) []string {
	var keys []string
	for _, a := range doc.assignments {
		keys = append(keys, a.key)
	}
	return keys
}

func TestExampleExplainsEverySettingAtItsDefault(t *testing.T) {
	example, err := readDocument("../../config.example.toml")
	must(t, err)
	if got, err := example.config(); err != nil || !reflect.DeepEqual(got, Default()) {
		t.Errorf("the example is not the defaults: %+v, %v", got, err)
	}
	everyField, err := toml.Marshal(Default())
	must(t, err)
	complete, err := parseDocument("Config", string(everyField))
	must(t, err)
	if got, want := keysOf(example), keysOf(complete); !slices.Equal(got, want) {
		t.Errorf("the example has %v, but Config has %v", got, want)
	}
	for _, a := range example.assignments {
		lines := strings.Split(example.text[:a.start], "\n")
		if !strings.HasPrefix(lines[len(lines)-2], "# ") {
			t.Errorf("%s has no comment above it", a.key)
		}
	}
}

func TestManualListsEverySettingWithItsDefault(t *testing.T) {
	manual := contentOf(t, "../../docs/settings.md")
	for _, setting := range Default().Settings() {
		row := strings.Replace(fmt.Sprintf("| `%s` | `%s` |", setting.Key, setting.Value), " ``", "", 1)
		if !strings.Contains(manual, row) {
			t.Errorf("docs/settings.md lacks %s", row)
		}
	}
}
