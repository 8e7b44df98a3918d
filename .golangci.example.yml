# A .golangci.yml for a golangci-lint that has the plugin built in.
# Use it as it is, or merge it into yours. See docs/golangci-lint.md.
version: "2"

linters:
  enable:
    - reconcilelint
  settings:
    custom:
      reconcilelint:
        type: module
        description: Finds lost requeues and retries in Kubernetes controllers.
        # .reconcilelint.yaml is read too. A key that is set here wins over it.
        settings:
          config: ""      # another settings file than the nearest one
          # enable: []    # opt-in rules to add, such as [missingwatch, retrycap]
          # disable: []   # default rules to turn off
          # strict: false # also report any discarded Result, and a requeue beside a possible error
          # tests: false  # report in test files too
          # exclude: ""   # a regular expression for file paths within the module
          # min-impact: minor # or delayed or stuck, to hide the findings that matter less

issues:
  # Otherwise another linter's issue on the same line hides ours,
  # and only the first three findings with the same text are shown.
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
