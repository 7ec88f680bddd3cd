package config

import (
	"strings"
	"time"
)

// Duration is a time.Duration that is written with its unit, such as "50ms" or "1h30m".
type Duration time.Duration

// String leaves out trailing zero units: "1h", not "1h0m0s".
func (d Duration) String() string {
	short := strings.Replace(time.Duration(d).String(), "m0s", "m", 1)
	return strings.Replace(short, "h0m", "h", 1)
}

// MarshalText implements encoding.TextMarshaler.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	*d = Duration(parsed)
	return err
}
