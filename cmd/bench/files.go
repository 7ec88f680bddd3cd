package main

import (
	"errors"
	"io"
	"math"
	"os"
)

// unnamedFile is a temporary file that is gone once it is closed.
func unnamedFile() (*os.File, error) {
	file, err := os.CreateTemp("", "bench-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// contentOf reads from the start, wherever the file's offset is.
func contentOf(file *os.File) ([]byte, error) {
	return io.ReadAll(io.NewSectionReader(file, 0, math.MaxInt64))
}
