package cards

import (
	"cmp"
	"strings"

	"garage/internal/corpus"
)

// Contacts returns the parser of vCard 2.1 to 4, which writes each card under its name.
func Contacts(decode Decode) func(text []byte) *corpus.Extraction {
	return func(text []byte) *corpus.Extraction {
		var b book
		var formatted, structured, company string
		name := func() {
			b.heading = cmp.Or(formatted, structured, company)
			if structured != b.heading {
				b.add("Name", structured)
			}
			formatted, structured, company = "", "", ""
		}
		for p := range properties(text, decode) {
			switch p.name {
			case "BEGIN":
				name()
				b.endEntry()
				b.entries++
			case "FN":
				b.setOnce(&formatted, p.text())
			case "N":
				b.setOnce(&structured, spokenName(p.parts()))
			case "ORG":
				company = joinFilled(p.parts(), ", ")
				b.add("Organisation", company)
			default:
				b.addDetail(p)
			}
		}
		name()
		return b.finish(text, &corpus.Extraction{})
	}
}

// spokenName orders the family, given and middle names, the prefix and the suffix as they are said.
func spokenName(parts []string) string {
	parts = append(parts, "", "", "", "")
	spoken := append([]string{parts[3], parts[1], parts[2], parts[0]}, parts[4:]...)
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.Join(spoken, " "), ",", " ")), " ")
}

func (b *book) addDetail(p property) {
	switch p.name {
	case "END", "VERSION", "PRODID", "UID", "REV", "PHOTO", "LOGO", "SOUND", "KEY", "CLASS", "CLIENTPIDMAP", "XML",
		"X-ABUID", "X-ABADR", "X-ABSHOWAS", "X-IMAGETYPE", "X-IMAGEHASH", "X-MS-OL-DESIGN", "X-MS-OL-DEFAULT-POSTAL-ADDRESS",
		"X-ADDRESSING-GRAMMAR", "VND-63-SENSITIVE-CONTENT-CONFIG":
	case "TEL":
		b.add("Phone", strings.TrimPrefix(p.text(), "tel:"))
	case "ADR":
		b.add("Address", cmp.Or(joinFilled(p.parts(), ", "), unescape.Replace(p.parameter("LABEL"))))
	case "LABEL":
		b.add("Address", p.text())
	case "BDAY":
		day, _ := p.moment()
		b.add("Birthday", day)
	case "X-ABLABEL":
		b.add("Label", strings.TrimSuffix(strings.TrimPrefix(p.text(), "_$!<"), ">!$_"))
	default:
		if !p.isBinary() {
			value, _ := p.moment()
			b.add(labelOf(p.name), value)
		}
	}
}

// labelOf turns "X-MS-SPOUSE" into "Spouse".
func labelOf(name string) string {
	for _, vendor := range [...]string{"X-MS-", "X-AB", "X-"} {
		name = strings.TrimPrefix(name, vendor)
	}
	first := min(1, len(name))
	return name[:first] + strings.ToLower(name[first:])
}
