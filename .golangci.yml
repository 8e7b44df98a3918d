# The checks for this repository's own code.
# To run reconcilelint on an operator, start from .golangci.example.yml.
version: "2"

linters:
  enable:
    - bidichk
    - copyloopvar
    - errorlint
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
    staticcheck:
      # The defaults, but for QF1001: !(a && b) often reads better than its expansion.
      checks: [all, -QF1001, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022]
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
