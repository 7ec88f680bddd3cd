package compose

import (
	"strings"

	"garage/internal/corpus"
)

// AddCaveat says, once, what may be missing from an extraction.
func AddCaveat(e *corpus.Extraction, caveat string) {
	switch {
	case e.Caveat == "":
		e.Caveat = caveat
	case !strings.Contains(e.Caveat, caveat):
		e.Caveat += "; " + caveat
	}
}
