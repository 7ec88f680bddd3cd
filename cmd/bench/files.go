package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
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

// regularFiles lists a tree in lexical order.
func regularFiles(folder string) (paths []string, err error) {
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			paths = append(paths, path)
		}
		return err
	})
	return paths, err
}

// shuffledFiles lists a tree in a random order that is the same in every run.
func shuffledFiles(folder string) ([]string, error) {
	paths, err := regularFiles(folder)
	seeded().Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	return paths, err
}

// diskUse is in allocated bytes.
type diskUse struct{ total, writeAheadLog int64 }

func diskUseOf(home string) (use diskUse, err error) {
	paths, err := regularFiles(home)
	for _, path := range paths {
		var stat syscall.Stat_t
		if err := syscall.Stat(path, &stat); err != nil {
			return use, fmt.Errorf("%s: %w", path, err)
		}
		allocated := stat.Blocks * 512
		if use.total += allocated; filepath.Base(filepath.Dir(path)) == "pg_wal" {
			use.writeAheadLog += allocated
		}
	}
	return use, err
}

// seeded gives the same numbers in every run.
func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// inventWord returns something pronounceable, so that no engine takes it for noise.
func inventWord(random *rand.Rand, syllables int) string {
	const consonants, vowels = "bdfgklmnprtvz", "aiou"
	var word []byte
	for range syllables {
		word = append(word, consonants[random.IntN(len(consonants))], vowels[random.IntN(len(vowels))])
	}
	return string(word)
}

// generateNotes writes count small, distinct text files, a hundred to a subfolder.
func generateNotes(ctx context.Context, folder string, count int) error {
	const perFolder, wordsPerNote = 100, 30
	random := seeded()
	for n := range count {
		words := make([]string, wordsPerNote)
		for i := range words {
			words[i] = inventWord(random, 2)
		}
		path := filepath.Join(folder, fmt.Sprint(n/perFolder), fmt.Sprintf("note-%d.txt", n))
		if err := errors.Join(ctx.Err(), writeText(path, fmt.Sprintf("Note %d\n\n%s.\n", n, strings.Join(words, " ")))); err != nil {
			return err
		}
	}
	return nil
}

// writeText makes the file's folder if it is missing.
func writeText(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o600)
}
