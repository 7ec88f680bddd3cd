package picture

import "garage/internal/corpus"

func Extractors() []corpus.Extractor { return nil }
