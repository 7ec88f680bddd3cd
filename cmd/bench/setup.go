package main

import (
	"cmp"
	"context"
	"debug/buildinfo"
	"fmt"
	"runtime"
	"strings"
)

// describeSetup lists the hardware and the versions.
func describeSetup(ctx context.Context, chosen options) (string, error) {
	processor, memory := hardware()
	lines := []string{
		fmt.Sprintf("- Hardware: %s, %d cores, %.1f GiB, %s/%s",
			cmp.Or(processor, "unnamed processor"), runtime.NumCPU(), float64(memory)/(1<<30), runtime.GOOS, runtime.GOARCH),
		"- Garage: " + garageVersion(chosen.garageBinary),
	}
	if chosen.peers {
		version, err := recollVersion(ctx)
		if err != nil {
			return "", err
		}
		lines = append(lines, "- Peer: "+version+", with its default settings")
	}
	if chosen.peers && chosen.pdfs != "" {
		version, _, err := program{args: []string{tesseract, "--version"}}.run(ctx)
		if err != nil {
			return "", fmt.Errorf("%w; install tesseract-ocr, or pass -peers=false", err)
		}
		first, _, _ := strings.Cut(string(version), "\n")
		lines = append(lines, "- Peer for OCR: "+first)
	}
	return strings.Join(lines, "\n"), nil
}

func garageVersion(binary string) string {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return "version unknown"
	}
	return fmt.Sprintf("version %s, built with %s", info.Main.Version, info.GoVersion)
}
