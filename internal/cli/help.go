package cli

import (
	"flag"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/reconcilelint/reconcilelint/analyzer"
)

const helpHead = `reconcilelint finds where a Kubernetes controller silently stops working on an object.

Usage:
  reconcilelint [flags] [packages or .go files]
  reconcilelint map [packages]            what wakes each controller, and where it stops
  reconcilelint explain FUNC [packages]   what a function can return, and where
  reconcilelint rules [RULE]              the rules, or one rule's page
  reconcilelint lsp                       a language server for your editor, on stdio

With no packages, it checks every module at or under the current folder that
uses controller-runtime or client-go. Flags may come before or after packages.
`

const helpTail = `
Settings that every run should have go in .reconcilelint.yaml, such as:
  min-impact: delayed
To silence one finding, put this on its line or the line above:
  //reconcilelint:ignore RULE reason

To start on code that has many findings, accept those and fail on new ones:
  reconcilelint -write-baseline .reconcilelint-baseline.json
  reconcilelint -baseline .reconcilelint-baseline.json

To run under go vet, with -enable, -disable, -strict, -tests, -exclude, -min-impact and -config:
  go vet -vettool=$(which reconcilelint) ./...

Exit status: 0 nothing found, 1 findings, 2 could not check.
`

func help(w io.Writer) error {
	fs := new(options).flags()
	tw := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(tw, helpHead)
	for _, group := range []struct{ title, flags string }{
		{"What to check", "enable disable strict tests exclude min-impact tags config C"},
		{"What to do with findings", "format fix diff new-from-rev baseline write-baseline"},
		{"Other flags", "controller stdio no-cache v version"},
	} {
		fmt.Fprintf(tw, "\n%s:\n", group.title)
		for name := range strings.FieldsSeq(group.flags) {
			value, usage := flag.UnquoteUsage(fs.Lookup(name))
			fmt.Fprintf(tw, "  -%s %s\t%s\n", name, strings.ToUpper(value), usage)
		}
	}
	fmt.Fprint(tw, helpTail)
	return tw.Flush()
}

func listRules(w io.Writer) error {
	tw := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, rule := range analyzer.Rules() {
		state := "opt-in"
		if rule.Default {
			state = "default"
		}
		fmt.Fprintf(tw, "%s\t%s\t%s\n", rule.Name, state, rule.Summary)
	}
	fmt.Fprint(tw, "\n\"reconcilelint rules RULE\" explains a rule; -enable and -disable switch it.\n")
	return tw.Flush()
}

func showRule(w io.Writer, name string) error {
	var names []string
	for _, rule := range analyzer.Rules() {
		if rule.Name == name {
			_, err := io.WriteString(w, rule.Doc)
			return err
		}
		names = append(names, rule.Name)
	}
	return fmt.Errorf("unknown rule %q; the rules are %s", name, strings.Join(names, ", "))
}
