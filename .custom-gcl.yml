# "golangci-lint custom" reads this file and builds bin/custom-gcl:
# golangci-lint with reconcilelint in it. See docs/golangci-lint.md.
version: v2.15.0
name: custom-gcl
destination: bin
plugins:
  - module: github.com/reconcilelint/reconcilelint
    import: github.com/reconcilelint/reconcilelint/plugin
    # In a copy of this file, the path to your clone of reconcilelint.
    path: .
