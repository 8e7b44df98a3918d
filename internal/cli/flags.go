package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/reconcilelint/reconcilelint/analyzer"
)

// options is a parsed command line.
type options struct {
	command string   // "" for the check itself
	args    []string // without the command

	rules                   analyzer.Config
	dir                     string
	tags                    []string
	format, controller      string
	fix, diff               bool
	baseline, writeBaseline string
	noCache, verbose        bool
	showVersion             bool
}

// undefinedFlag starts package flag's error for a flag that it does not know.
const undefinedFlag = "flag provided but not defined: "

func newFlagSet() *flag.FlagSet {
	fs := flag.NewFlagSet("reconcilelint", flag.ContinueOnError)
	fs.SetOutput(io.Discard)
	return fs
}

// ruleFlags defines the flags that the command shares with go vet.
func ruleFlags(fs *flag.FlagSet, cfg *analyzer.Config) {
	fs.Func("enable", "add these `rules`, separated by commas, to the default ones", appendTo(&cfg.Enable))
	fs.Func("disable", "turn these `rules` off", appendTo(&cfg.Disable))
	fs.BoolVar(&cfg.Strict, "strict", false, "also report what is only risky, such as any discarded Result or best-effort call")
	fs.BoolVar(&cfg.Tests, "tests", false, "report in test files too")
	fs.StringVar(&cfg.Exclude, "exclude", "", "do not report in files whose path matches `regexp`")
	fs.StringVar(&cfg.MinImpact, "min-impact", "minor", "hide findings of less `impact` than stuck, delayed or minor (the default)")
}

func (o *options) flags() *flag.FlagSet {
	fs := newFlagSet()
	ruleFlags(fs, &o.rules)
	fs.StringVar(&o.dir, "C", "", "run as if started in `dir`")
	fs.Func("tags", "build `tags`, separated by commas", appendTo(&o.tags))
	fs.StringVar(&o.format, "format", "text", "output `format`: text, json, sarif or github; for map, mermaid too")
	fs.StringVar(&o.controller, "controller", "", "map only the controller with this `name`, or for this kind")
	fs.BoolVar(&o.fix, "fix", false, "apply the safe fixes, then report what is left")
	fs.BoolVar(&o.diff, "diff", false, "print the safe fixes as a patch, and change nothing")
	fs.StringVar(&o.baseline, "baseline", "", "report only findings that are not in `file`")
	fs.StringVar(&o.writeBaseline, "write-baseline", "", "record all findings in `file` instead of reporting them")
	fs.BoolVar(&o.noCache, "no-cache", false, "neither read nor write the cache")
	fs.BoolVar(&o.verbose, "v", false, "say what is being checked")
	fs.BoolVar(&o.showVersion, "version", false, "print the version")
	return fs
}

// appendTo returns a flag's setter for a list, so that the flag can be repeated.
func appendTo(list *[]string) func(string) error {
	return func(s string) error {
		*list = append(*list, strings.FieldsFunc(s, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })...)
		return nil
	}
}

// parse reads a command line whose flags may stand before, between and after the other arguments.
func parse(args []string) (*options, error) {
	o := &options{rules: analyzer.Config{Nolint: true}}
	fs := o.flags()
	for len(args) > 0 {
		if err := fs.Parse(args); errors.Is(err, flag.ErrHelp) {
			return &options{command: "help"}, nil
		} else if err != nil {
			return nil, fmt.Errorf(`%s; "reconcilelint -h" lists the flags`, strings.Replace(err.Error(), undefinedFlag, "unknown flag ", 1))
		}
		n := min(1, fs.NArg())
		o.args, args = append(o.args, fs.Args()[:n]...), fs.Args()[n:]
	}
	if len(o.args) > 0 && slices.Contains([]string{"explain", "rules", "help"}, o.args[0]) || o.asksForMap() {
		o.command, o.args = o.args[0], o.args[1:]
	}
	return o, o.validate(fs)
}

// asksForMap reports whether the first argument is the subcommand map. Where there is a
// folder of that name it means the folder, unless a flag that only the subcommand has says otherwise.
func (o *options) asksForMap() bool {
	if len(o.args) == 0 || o.args[0] != "map" {
		return false
	}
	info, err := os.Stat(filepath.Join(o.dir, "map"))
	return err != nil || !info.IsDir() || o.format == "mermaid" || o.controller != ""
}

// formats are those of each command.
var formats = map[string][]string{
	"":        {"text", "json", "sarif", "github"},
	"explain": {"text", "json"},
	"map":     {"text", "json", "mermaid"},
}

// applies reports whether the command has a use for the named flag.
func (o *options) applies(name string) bool {
	switch name {
	case "C", "tags", "tests", "no-cache", "v", "version":
		return true
	case "format":
		return formats[o.command] != nil
	case "controller":
		return o.command == "map"
	}
	return o.command == ""
}

// validate refuses what would otherwise be ignored.
func (o *options) validate(fs *flag.FlagSet) error {
	var given []string
	fs.Visit(func(f *flag.Flag) { given = append(given, f.Name) })
	for _, name := range given {
		if !o.applies(name) && o.command == "" {
			return fmt.Errorf(`-%s applies only to "map"`, name)
		} else if !o.applies(name) {
			return fmt.Errorf("-%s does not apply to %q", name, o.command)
		}
	}
	switch known := formats[o.command]; {
	case o.command == "explain" && len(o.args) == 0:
		return errors.New("usage: reconcilelint explain FUNC [packages], where FUNC is Name, pkg.Func or Type.Method")
	case o.command == "rules" && len(o.args) > 1:
		return errors.New("usage: reconcilelint rules [RULE]")
	case known != nil && !slices.Contains(known, o.format):
		last := len(known) - 1
		return fmt.Errorf("unknown format %q; the formats are %s and %s", o.format, strings.Join(known[:last], ", "), known[last])
	case o.writeBaseline != "" && (o.baseline != "" || o.fix || o.diff || o.format != "text"):
		return errors.New("-write-baseline cannot be combined with -baseline, -fix, -diff or -format")
	case strings.HasSuffix(o.writeBaseline, ".go") || strings.HasSuffix(o.writeBaseline, "..."):
		return fmt.Errorf("-write-baseline needs the name of the file to write, and %s looks like code to check", o.writeBaseline)
	case o.diff && o.format != "text":
		return errors.New("-diff cannot be combined with -format")
	}
	return nil
}
