PREFIX ?= ~/.local

# $(call path,VARIABLE) is that variable as one shell word, with a leading ~ expanded.
quote = '$(subst ','\'',$(1))'
path = "$$(p=$(call quote,$(value $(1))); case $$p in ('~' | '~/'*) p=$$HOME$${p\#?} ;; esac; printf %s "$$p")"

# Runs the rest of its line with the flags that scripts/setup found. The tag keeps the HEIC decoder from leaking memory.
with_tesseract = . bin/tesseract.env && GOFLAGS="$$(go env GOFLAGS) -tags=nodynamic"

.PHONY: build run test lint generate bench install

build:
	@scripts/setup postgres
	go build -o bin/garage ./cmd/garage
	@if scripts/setup tesseract; then $(with_tesseract) go build -o bin/garage-ocr ./cmd/garage-ocr; else rm -f bin/garage-ocr; fi

run: build
	@exec bin/garage serve $(if $(value DIR),-- $(call path,DIR))

test:
	@scripts/setup postgres chromium tesseract
	$(with_tesseract) go test -race ./...

lint:
	@scripts/setup tools tesseract
	scripts/generate --check
	go mod tidy -diff
	$(with_tesseract) go vet ./...
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 go vet ./...
	$(with_tesseract) bin/tools/golangci-lint run

generate:
	@scripts/setup tools
	scripts/generate

bench: build
	@scripts/setup peers
	go run ./cmd/bench $(ARGS)

install: build
	@mkdir -p $(call path,PREFIX)/bin
	@install -v -m 755 bin/garage $(call path,PREFIX)/bin/garage
	@if [ -f bin/garage-ocr ]; then install -v -m 755 bin/garage-ocr $(call path,PREFIX)/bin/garage-ocr; fi
