// Package api holds garage.proto and the code generated from it.
package api

import (
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// JSON writes every field that has no presence, so that an empty list is [] and not missing.
var JSON = protojson.MarshalOptions{EmitDefaultValues: true}

// Word returns an enum value as people type it: "no_text" for OUTCOME_NO_TEXT.
func Word(value protoreflect.Enum) string {
	values := value.Descriptor().Values()
	named := values.ByNumber(value.Number())
	if named == nil || value.Number() == 0 {
		return ""
	}
	prefix := strings.TrimSuffix(string(values.ByNumber(0).Name()), "UNSPECIFIED")
	return strings.ToLower(strings.TrimPrefix(string(named.Name()), prefix))
}
