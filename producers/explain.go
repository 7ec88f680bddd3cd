package producers

import (
	"os"
	"strings"
)

// SkipReason returns the first path from root down to path that the rules leave out, and why, or "" for both.
func (p *Policy) SkipReason(root, path string) (at, reason string) {
	rules, rest := p.Rules(root), strings.Trim(strings.TrimPrefix(path, root), "/")
	for at = root; ; {
		listing, err := List(at, rules, func(string) bool { return false })
		if err == nil && listing.Skipped != "" {
			return at, listing.Skipped
		} else if err != nil || rest == "" {
			return "", ""
		}
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		at, rules = Join(at, name), listing.Rules
		info, err := os.Lstat(at)
		if err != nil {
			if reason = p.Paths[at]; reason == "" {
				at = ""
			}
			return at, reason
		}
		if reason = rules.Skips(at, info.Mode()); reason != "" {
			return at, reason
		}
		if rest != "" && isBundle(at) {
			return at, "it is indexed as one document, not file by file"
		}
	}
}
