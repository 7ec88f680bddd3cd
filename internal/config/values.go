package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"
)

// value is the type and range of a setting, bound to a variable.
type value struct {
	// assign checks a TOML literal and stores it. Its error completes "<key> …" and repeats no secret.
	assign func(literal string) error
	// literal turns what was typed on a command line into TOML.
	literal func(typed string) string
	display func() string
}

// scalar makes a value of any TOML type; want describes what valid accepts.
func scalar[T any](target *T, want string, valid func(T) bool) value {
	return value{
		assign: func(literal string) error {
			var decoded struct{ Value T }
			if toml.Unmarshal([]byte("Value = "+literal), &decoded) != nil || !valid(decoded.Value) {
				return errors.New("must be " + want)
			}
			*target = decoded.Value
			return nil
		},
		literal: oneLine,
		display: func() string { return fmt.Sprint(*target) },
	}
}

func text[T any](target *T, want string, valid func(T) bool) value {
	v := scalar(target, want, valid)
	v.literal = quote
	return v
}

func toggle(target *bool) value {
	return scalar(target, "true or false, without quotes", func(bool) bool { return true })
}

func number(target *int, least, most int) value {
	want := fmt.Sprintf("a whole number from %d to %d, without quotes", least, most)
	return scalar(target, want, func(n int) bool { return least <= n && n <= most })
}

func interval(target *Duration, least, most time.Duration) value {
	want := fmt.Sprintf("a time with its unit, from %q to %q", Duration(least), Duration(most))
	v := text(target, want, func(d Duration) bool { return Duration(least) <= d && d <= Duration(most) })
	assign := v.assign
	v.assign = func(literal string) error {
		if !strings.ContainsAny(literal, `"'`) {
			return errors.New("must be " + want) // The decoder would take a bare number as nanoseconds.
		}
		return assign(literal)
	}
	return v
}

func listenAddress(target *string) value {
	return text(target, `a host and a port, such as "127.0.0.1:7717"`, func(address string) bool {
		host, port, splitErr := net.SplitHostPort(address)
		_, portErr := strconv.ParseUint(port, 10, 16)
		return splitErr == nil && portErr == nil && !strings.ContainsAny(host, " \t/")
	})
}

func patterns(target *[]string) value {
	v := list(target, `a list of patterns, such as ["*.log", "~/Private"]`, func([]string) bool { return true })
	assign := v.assign
	v.assign = func(literal string) error {
		if err := assign(literal); err != nil {
			return err
		}
		for _, pattern := range *target {
			if strings.TrimSpace(pattern) == "" || !doublestar.ValidatePattern(pattern) {
				return fmt.Errorf(`has %q, which is not a pattern: it must not be blank, and each [ and { must be closed or escaped with \`, pattern)
			}
		}
		return nil
	}
	return v
}

func languages(target *[]string) value {
	isOdd := func(r rune) bool { return !unicode.IsLetter(r) && r != '_' && r != '/' }
	return list(target, `a list of Tesseract's language names, such as ["eng", "deu"]`, func(names []string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return name == "" || strings.ContainsFunc(name, isOdd) })
	})
}

// list is a list of strings. One may be typed without brackets.
func list(target *[]string, expected string, valid func([]string) bool) value {
	v := scalar(target, expected, valid)
	v.literal = func(typed string) string {
		if typed == "" || strings.HasPrefix(typed, "[") {
			return oneLine(cmp.Or(typed, "[]"))
		}
		return quoteList([]string{typed})
	}
	v.display = func() string { return quoteList(*target) }
	return v
}

// oneLine keeps a typed value from adding lines, and so other settings, to the file.
func oneLine(typed string) string { return strings.ReplaceAll(strings.TrimSpace(typed), "\n", " ") }

// quote relies on every JSON string being a TOML basic string.
func quote(s string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // Encoding a string into memory cannot fail.
	return strings.TrimSuffix(quoted.String(), "\n")
}

func quoteList(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = quote(item)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
