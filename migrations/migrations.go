// Package migrations holds the schema, as SQL files that apply once each, in order of name.
package migrations

import "embed"

// Files are the migrations.
//
//go:embed *.sql
var Files embed.FS
