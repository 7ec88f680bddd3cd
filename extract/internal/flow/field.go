package flow

import "bytes"

// FieldText returns the words that a field shows from its code instead of a result. Word stores text that has
// a pronunciation guide so, as in `EQ \o\ad(\s\up 9(guide),words)`.
func FieldText(code []byte) []byte {
	code = bytes.TrimSpace(code)
	if !bytes.HasPrefix(code, []byte("EQ ")) {
		return nil
	}
	_, raised, _ := bytes.Cut(code, []byte(`(\s\up`))
	_, rest, _ := bytes.Cut(raised, []byte(")"))
	return bytes.TrimSuffix(bytes.TrimLeft(rest, ",;"), []byte(")"))
}
