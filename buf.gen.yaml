version: v2
inputs:
  - directory: internal/api
plugins:
  - local: protoc-gen-go
    out: internal/api
    opt: paths=source_relative
  - local: protoc-gen-connect-go
    out: internal/api
    opt: [paths=source_relative, simple]
