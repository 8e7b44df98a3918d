# The checks for this repository's own code.
# To run reconcilelint on an operator, start from .golangci.example.yml.
version: "2"

linters:
  enable:
    - bidichk
    - copyloopvar
    - errorlint
    - intrange
    - misspell
    - modernize
    - nolintlint
    - unconvert
    - usestdlibvars
    - usetesting
  settings:
    errorlint:
      # The standard library documents the concrete types that some errors have.
      asserts: false
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/reconcilelint/reconcilelint

issues:
  max-same-issues: 0
  max-issues-per-linter: 0
