version: "2"

run:
  tests: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]

linters:
  default: none
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errcheck
    - errorlint
    - forbidigo
    - gocritic
    - govet
    - ineffassign
    - misspell
    - nilerr
    - nolintlint
    - revive
    - staticcheck
    - unconvert
    - unparam
    - unused

  exclusions:
    generated: strict
    rules:
      # A deferred Close is for things that were only read; a writer's Close is checked.
      - {linters: [errcheck], source: '^\s*defer .*Close\('}
      - {linters: [forbidigo], path: '_test\.go$|^internal/egress/|^cmd/bench/'}
      # The client of the daemon's own Unix socket.
      - {linters: [forbidigo], path: '^internal/service/', text: 'use of `[^`]*\bDial', source: '"unix"|net\.Dialer'}
      # Test-helper packages, such as clustertest, may import any layer.
      - {linters: [depguard], path: '(^|/)[a-z]+test/[^/]+$'}

  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    nolintlint:
      require-explanation: true
      require-specific: true

    forbidigo:
      analyze-types: true
      forbid:
        - pattern: '^(net|tls)\.Dial|^net\.(Lookup|DefaultResolver)'
          msg: outbound connections go through internal/egress
        - pattern: '^http\.(Get|Head|Post|PostForm|DefaultClient|DefaultTransport)$'
          msg: outbound connections go through internal/egress

    # The layers, top to bottom. Each rule lists all the packages of ours that its layer may import.
    depguard:
      rules:
        web:
          files: ['${config-path}/web/**']
          allow: [garage/web, garage/internal/service, garage/internal/api, garage/internal/search,
            garage/internal/embed, garage/internal/ingest, garage/watcher, garage/producers, garage/extract,
            garage/store, garage/migrations, garage/internal/egress, garage/internal/config, garage/internal/corpus]
          <<: &layer
            list-mode: lax
            deny: [{pkg: garage/, desc: imports point down the layers in .golangci.yml}]
        service:
          files: ['${config-path}/internal/service/**']
          allow: [garage/internal/service, garage/internal/api, garage/internal/search, garage/internal/embed,
            garage/internal/ingest, garage/watcher, garage/producers, garage/extract, garage/store, garage/migrations,
            garage/internal/egress, garage/internal/config, garage/internal/corpus]
          <<: *layer
        api:
          files: ['${config-path}/internal/api/**']
          allow: [garage/internal/api, garage/internal/search, garage/internal/embed, garage/internal/ingest,
            garage/watcher, garage/producers, garage/extract, garage/store, garage/migrations, garage/internal/egress,
            garage/internal/config, garage/internal/corpus]
          <<: *layer
        search:
          files: ['${config-path}/internal/search/**']
          allow: [garage/internal/search, garage/internal/embed, garage/internal/ingest, garage/watcher,
            garage/producers, garage/extract, garage/store, garage/migrations, garage/internal/egress,
            garage/internal/config, garage/internal/corpus]
          <<: *layer
        search-engines:
          files: ['${config-path}/internal/search/*/**']
          list-mode: lax
          deny: [{pkg: garage/internal/search$, desc: search imports its engines and not the reverse}]
        query:
          files: ['${config-path}/internal/search/query/**']
          allow: [garage/internal/search/query, garage/internal/search/analysis, garage/internal/corpus]
          <<: *layer
        analysis:
          files: ['${config-path}/internal/search/analysis/**']
          allow: [garage/internal/search/analysis, garage/internal/corpus]
          <<: *layer
        embed:
          files: ['${config-path}/internal/embed/**']
          allow: [garage/internal/embed, garage/internal/ingest, garage/watcher, garage/producers, garage/extract,
            garage/store, garage/migrations, garage/internal/egress, garage/internal/config, garage/internal/corpus]
          <<: *layer
        ingest:
          files: ['${config-path}/internal/ingest/**']
          allow: [garage/internal/ingest, garage/watcher, garage/producers, garage/extract, garage/store,
            garage/migrations, garage/internal/egress, garage/internal/config, garage/internal/corpus]
          <<: *layer
        watcher:
          files: ['${config-path}/watcher/**']
          allow: [garage/watcher, garage/producers, garage/extract, garage/internal/egress, garage/internal/config,
            garage/internal/corpus]
          <<: *layer
        producers:
          files: ['${config-path}/producers/**']
          allow: [garage/producers, garage/extract, garage/internal/egress, garage/internal/config,
            garage/internal/corpus]
          <<: *layer
        extract:
          files: ['${config-path}/extract/**']
          allow: [garage/extract, garage/internal/egress, garage/internal/config, garage/internal/corpus]
          <<: *layer
        store:
          files: ['${config-path}/store/**']
          allow: [garage/store, garage/migrations, garage/internal/egress, garage/internal/config,
            garage/internal/corpus]
          <<: *layer
        migrations:
          files: ['${config-path}/migrations/**']
          allow: [garage/migrations, garage/internal/egress, garage/internal/config, garage/internal/corpus]
          <<: *layer
        egress:
          files: ['${config-path}/internal/egress/**']
          allow: [garage/internal/egress, garage/internal/config, garage/internal/corpus]
          <<: *layer
        config:
          files: ['${config-path}/internal/config/**']
          allow: [garage/internal/config]
          <<: *layer
        corpus:
          files: ['${config-path}/internal/corpus/**']
          allow: [garage/internal/corpus]
          <<: *layer
