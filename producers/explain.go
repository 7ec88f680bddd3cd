package producers

import (
	"os"
	"strings"
)

// SkipReason returns the first path from root down to path that the rules leave out, and why, or "" for both.
func (p *Policy) SkipReason(root, path string) (at, reason string) {
	_, at, reason = p.descend(root, path)
	return at, reason
}

// RulesIn returns the rules for a folder's entries, or nil if the folder is left out or cannot be listed.
func (p *Policy) RulesIn(root, folder string) *Rules {
	rules, _, _ := p.descend(root, folder)
	return rules
}

func (p *Policy) descend(root, path string) (inside *Rules, at, reason string) {
	rules, rest := p.Rules(root), strings.Trim(strings.TrimPrefix(path, root), "/")
	for at = root; ; {
		listing, err := List(at, rules, func(string) bool { return false })
		switch {
		case err != nil:
			return nil, "", ""
		case listing.Skipped != "":
			return nil, at, listing.Skipped
		case rest == "":
			return listing.Rules, "", ""
		}
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		at, rules = Join(at, name), listing.Rules
		info, err := os.Lstat(at)
		if err != nil {
			if reason = p.Paths[at]; reason == "" {
				at = ""
			}
			return nil, at, reason
		}
		if reason = rules.Skips(at, info.Mode()); reason != "" {
			return nil, at, reason
		}
	}
}
