package chunk

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
)

// rankBytes is how much of the text after a cut point decides its rank.
const rankBytes = 64

// chooseCuts yields cut points of one level, at least reach characters apart, from a piece of length characters.
// A point is taken once nothing within reach after it outranks it. So a point that outranks all within reach on
// both sides is taken whatever came before, and the cuts fall back into step soon after an edit.
func chooseCuts(piece []byte, length int, next level, reach int) iter.Seq[int] {
	return func(yield func(int) bool) {
		margin := reach / 2 // No sliver is cut off either end.
		var best, bestPosition, position int
		var bestRank uint64
		for from := 0; ; {
			cut := next(piece, from)
			if length == len(piece) {
				position = cut
			} else {
				position += countRunes(piece[from:cut])
			}
			if from = cut; cut == len(piece) || position > length-margin {
				break
			}
			if position < margin {
				continue
			}
			if best > 0 && position-bestPosition >= reach {
				if !yield(best) {
					return
				}
				best = 0
			}
			if rank := xxh3.Hash(piece[cut:min(len(piece), cut+rankBytes)]); best == 0 || rank > bestRank {
				best, bestPosition, bestRank = cut, position, rank
			}
		}
		if best > 0 {
			yield(best)
		}
	}
}

// countRunes is utf8.RuneCount for valid text, eight bytes at a step.
func countRunes(text []byte) int {
	count := len(text)
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64(text)
		count -= bits.OnesCount64(word &^ (word << 1) & 0x8080808080808080)
	}
	for _, c := range text {
		if !utf8.RuneStart(c) {
			count--
		}
	}
	return count
}
