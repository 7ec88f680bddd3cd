package cluster

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

const (
	superuser = "garage"
	// database is the one that initdb makes, which spares creating another.
	database = "postgres"
	// port only names the socket file.
	port = "5432"
)

// URL is the pgx connection string. It sets every parameter that pgx would otherwise take from a PG*
// environment variable and that matters on a Unix socket.
func (c *Cluster) URL() string {
	parameters := url.Values{
		"host":                 {c.socketDir},
		"port":                 {port},
		"service":              {superuser},
		"servicefile":          {c.serviceFile()},
		"passfile":             {os.DevNull},
		"application_name":     {"garage"},
		"connect_timeout":      {"30"},
		"options":              {""},
		"timezone":             {"UTC"},
		"sslmode":              {"disable"},
		"sslcertmode":          {"disable"},
		"sslnegotiation":       {"postgres"},
		"channel_binding":      {"disable"},
		"require_auth":         {"none"},
		"target_session_attrs": {"any"},
		"min_protocol_version": {"3.0"},
		"max_protocol_version": {"3.0"},
	}
	// PostgreSQL's URLs do not read + as a space.
	return "postgres://" + superuser + "@/" + database + "?" + strings.ReplaceAll(parameters.Encode(), "+", "%20")
}

func (c *Cluster) serviceFile() string { return filepath.Join(c.socketDir, "pg_service.conf") }

// writeServiceFile defines an empty service, as naming another is the only way to override PGSERVICE.
func (c *Cluster) writeServiceFile() error {
	definition := "[" + superuser + "]\n"
	if current, err := os.ReadFile(c.serviceFile()); err == nil && string(current) == definition {
		return nil // A client may be reading it.
	}
	return os.WriteFile(c.serviceFile(), []byte(definition), 0o600)
}
