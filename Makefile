PREFIX ?= ~/.local

# $(call path,VARIABLE) is that variable as one shell word, with a leading ~ expanded.
quote = '$(subst ','\'',$(1))'
path = "$$(p=$(call quote,$(value $(1))); case $$p in ('~' | '~/'*) p=$$HOME$${p\#?} ;; esac; printf %s "$$p")"

.PHONY: build run test lint generate bench install

build:
	@scripts/setup postgres
	go build -o bin/garage ./cmd/garage

run: build
	@exec bin/garage serve $(if $(value DIR),-- $(call path,DIR))

test:
	@scripts/setup postgres chromium
	go test -race ./...

lint:
	@scripts/setup tools
	scripts/generate --check
	go mod tidy -diff
	go vet ./...
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 go vet ./...
	bin/tools/golangci-lint run

generate:
	@scripts/setup tools
	scripts/generate

bench: build
	@scripts/setup peers
	go run ./cmd/bench $(ARGS)

install: build
	@mkdir -p $(call path,PREFIX)/bin
	@install -v -m 755 bin/garage $(call path,PREFIX)/bin/garage
