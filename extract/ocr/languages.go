//go:build cgo

package ocr

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

const english = "eng"

// chooseLanguages returns those configured, or else English and the locale's if it is installed.
func chooseLanguages(configured, installed []string) ([]string, error) {
	chosen := slices.Clone(configured)
	if len(chosen) == 0 {
		chosen = []string{english}
		if local := localeLanguage(); local != english && slices.Contains(installed, local) {
			chosen = []string{local, english}
		}
	}
	missing := slices.DeleteFunc(slices.Clone(chosen), func(name string) bool { return slices.Contains(installed, name) })
	if len(missing) == 0 {
		return chosen, nil
	}
	for _, name := range missing {
		if meant := tesseractName(name); meant != "" && meant != name && !strings.Contains(name, "_") {
			return nil, fmt.Errorf("the OCR language %q is called %q by Tesseract; use that name", name, meant)
		}
	}
	return nil, fmt.Errorf("OCR has no data for %s; run: %s", strings.Join(missing, ", "), installCommand(missing))
}

func localeLanguage() string {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	locale, _, _ = strings.Cut(locale, ".")
	locale, _, _ = strings.Cut(locale, "@")
	return tesseractName(locale)
}

// tesseractName turns a tag such as "de" or "zh_TW" into the name of its data. It is empty for anything else.
func tesseractName(locale string) string {
	tag, err := language.Parse(locale)
	base, sure := tag.Base()
	if err != nil || sure != language.Exact {
		return ""
	}
	switch base.String() {
	case "zh":
		if script, _ := tag.Script(); script.String() == "Hant" {
			return "chi_tra"
		}
		return "chi_sim"
	case "nb", "nn":
		return "nor"
	}
	return base.ISO3()
}

func installCommand(languages []string) string {
	have := func(program string) bool {
		_, err := exec.LookPath(program)
		return err == nil
	}
	packages := func(prefix string) string { return prefix + strings.Join(languages, " "+prefix) }
	switch {
	case have("apt-get"):
		return "sudo apt-get install " + strings.ToLower(strings.ReplaceAll(packages("tesseract-ocr-"), "_", "-"))
	case have("dnf"):
		return "sudo dnf install " + packages("tesseract-langpack-")
	case have("pacman"):
		return "sudo pacman -S " + packages("tesseract-data-")
	}
	return "brew install tesseract-lang"
}
