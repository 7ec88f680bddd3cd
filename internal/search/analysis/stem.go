package analysis

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/russian"
)

// Inflections recognises the other forms of one word. The index holds words as they are written, and a query
// finds their forms in its sorted dictionary: those terms with one of the Prefixes that Includes accepts.
// It is not safe for concurrent use.
type Inflections struct {
	// Prefixes is empty for a word that is not inflected.
	Prefixes []string

	stem    string
	stemmer func(string) string
	seen    map[string]bool
}

// maxEndingBytes is the length of the longest chain of endings worth stemming, such as "-izationally".
const maxEndingBytes = 12

// InflectionsOf chooses the language by the term's script: English, Russian, or Persian and Arabic.
func InflectionsOf(term string) *Inflections {
	forms := &Inflections{seen: map[string]bool{}}
	first, _ := utf8.DecodeRuneInString(term)
	if utf8.RuneCountInString(term) < 3 || !IsAlphabetic(term) {
		return forms
	}
	switch {
	case first < utf8.RuneSelf:
		forms.stemmer, forms.stem = stemEnglish, stemEnglish(term)
		forms.Prefixes = []string{forms.stem}
		// The stemmer may rewrite the last letter: happy to happi, hoping to hope, possibility to possibl.
		if last := len(forms.stem) - 1; last >= 2 && strings.IndexByte("iel", forms.stem[last]) >= 0 {
			forms.Prefixes[0] = forms.stem[:last]
		}
	case unicode.Is(unicode.Cyrillic, first):
		forms.stemmer, forms.stem = stemRussian, stemRussian(term)
		forms.Prefixes = []string{forms.stem}
	case unicode.Is(unicode.Arabic, first):
		forms.stemmer, forms.stem = stemPersoArabic, stemPersoArabic(term)
		forms.Prefixes = []string{forms.stem}
		for _, article := range arabicArticles {
			forms.Prefixes = append(forms.Prefixes, article+forms.stem)
		}
	}
	return forms
}

// Includes reports whether term, which starts with prefix, is a form of the word.
func (f *Inflections) Includes(prefix string, term []byte) bool {
	if len(term) > len(prefix)+maxEndingBytes {
		return false
	}
	for _, c := range term[len(prefix):] {
		if c < 'a' {
			return false
		}
	}
	included, known := f.seen[string(term)]
	if !known {
		included = f.stemmer(string(term)) == f.stem
		f.seen[string(term)] = included
	}
	return included
}

func stemEnglish(word string) string {
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// shortI restores the й that folding turns into и, since Russian endings depend on it.
var shortI = strings.NewReplacer("ыи", "ый", "ои", "ой", "еи", "ей", "аи", "ай", "уи", "уй", "ии", "ий")

func stemRussian(word string) string {
	env := snowballstem.NewEnv(shortI.Replace(word))
	russian.Stem(env)
	return Fold(env.Current())
}

var (
	arabicArticles = []string{"وال", "بال", "لل", "ال"}
	// persoArabicEndings are plurals, comparatives and the indefinite, longest first.
	persoArabicEndings = []string{"هایی", "ترین", "های", "ها", "ات", "ان", "ون", "ین", "تر", "یی", "ی"}
)

// stemPersoArabic strips one article and one ending, and leaves at least three letters.
func stemPersoArabic(word string) string {
	word = stripOne(word, arabicArticles, strings.CutPrefix)
	return stripOne(word, persoArabicEndings, strings.CutSuffix)
}

func stripOne(word string, affixes []string, cut func(string, string) (string, bool)) string {
	for _, affix := range affixes {
		if rest, found := cut(word, affix); found && utf8.RuneCountInString(rest) >= 3 {
			return rest
		}
	}
	return word
}
