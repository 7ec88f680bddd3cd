package config

import (
	"net/url"
	"regexp"
	"strings"
)

func databaseURL(target *string) value {
	const want = `empty, or a URL such as "postgres://user@host:5432/garage" with any of @ / ? # % in a name or password percent-encoded`
	v := text(target, want, func(raw string) bool { return raw == "" || parseDatabaseURL(raw) != nil })
	v.display = func() string { return maskPasswords(*target) }
	return v
}

// parseDatabaseURL returns nil unless raw is a PostgreSQL URL in which it is certain where the password ends.
func parseDatabaseURL(raw string) *url.URL {
	if !strings.HasPrefix(raw, "postgres://") && !strings.HasPrefix(raw, "postgresql://") {
		return nil
	}
	parsed, err := url.Parse(raw)
	if err != nil || strings.Contains(raw, "#") {
		return nil
	}
	separators := 0
	if parsed.User != nil {
		separators = 1
	}
	if strings.Count(raw, "@") != separators {
		return nil
	}
	return parsed
}

// mask is what url.URL.Redacted puts in a password's place.
const mask = "xxxxx"

var passwordParameter = regexp.MustCompile(`(?i)(password=)[^&]*`)

func maskPasswords(raw string) string {
	if raw == "" {
		return ""
	}
	parsed := parseDatabaseURL(raw)
	if parsed == nil {
		return mask
	}
	if _, has := parsed.User.Password(); has {
		raw = parsed.Redacted()
	}
	return passwordParameter.ReplaceAllString(raw, "${1}"+mask)
}
