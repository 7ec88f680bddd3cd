package analysis

import (
	"strings"
	"sync"
)

// IsStopWord reports whether a term is a function word of English, Persian or Arabic.
func IsStopWord(term string) bool { return stopWords()[term] }

var stopWords = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(Fold(englishStopWords + persianStopWords + arabicStopWords)) {
		set[word] = true
	}
	return set
})

const (
	englishStopWords = `
		a an the this that these those some any each such
		i me my we us our you your he him his she her it its they them their s t
		am is are was were be been being do does did has have had having can could may might must shall should will would
		and or but nor if so than then as because while also not no there
		about at by for from in into of on onto to upon with
		above after again against among before below between during over through under until within without
		all both either else here just more most much many only other others own same too very yet
		anyone anything someone something
		what which who whom whose when where why how whether `
	persianStopWords = `
		و یا اما اگر که تا را هم نیز از به با در بر برای
		این آن یک هر من تو او ما شما آنها خود ها های ای می
		است هست هستند بود بودند باشد شد شده شود شوند کرد کرده کند کنند دارد دارند
		چه چی چرا چگونه چطور چند چقدر کدام کدامند کجا کی آیا چیست کیست کجاست کسی `
	arabicStopWords = `
		في من إلى على عن مع أن أو ثم هذا هذه ذلك تلك التي الذي هو هي كان كانت هل ماذا كيف أين متى لماذا `
)
