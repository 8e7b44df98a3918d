package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reconcilelint/reconcilelint/internal/settings"
)

// options is a parsed command line.
type options struct {
	command string   // "" for the check itself
	args    []string // without the command

	given                     settings.Given
	dir                       string
	format, controller        string
	fix, diff                 bool
	writeBaseline, newFromRev string
	noCache, verbose          bool
	stdio, showVersion        bool
}

// undefinedFlag starts package flag's error for a flag that it does not know.
const undefinedFlag = "flag provided but not defined: "

func newFlagSet() *flag.FlagSet {
	fs := flag.NewFlagSet("reconcilelint", flag.ContinueOnError)
	fs.SetOutput(io.Discard)
	return fs
}

// ruleFlags defines the flags that the command shares with go vet.
func ruleFlags(fs *flag.FlagSet, given *settings.Given) {
	fs.Func("enable", "add these `rules`, separated by commas, to the default ones", appendTo(&given.Enable))
	fs.Func("disable", "turn these `rules` off", appendTo(&given.Disable))
	fs.BoolFunc("strict", "also report what is only risky, such as any discarded Result or best-effort call", setBool(&given.Strict))
	fs.BoolFunc("tests", "report in test files too", setBool(&given.Tests))
	fs.Func("exclude", "do not report in files whose path matches `regexp`", setString(&given.Exclude))
	fs.Func("min-impact", "hide findings of less `impact` than stuck, delayed or minor (the default)", setString(&given.MinImpact))
	fs.StringVar(&given.Config, "config", "", "read the settings from `file`, not from the nearest "+settings.FileName)
}

func (o *options) flags() *flag.FlagSet {
	fs := newFlagSet()
	ruleFlags(fs, &o.given)
	fs.StringVar(&o.dir, "C", "", "run as if started in `dir`")
	fs.Func("tags", "build `tags`, separated by commas", appendTo(&o.given.Tags))
	fs.StringVar(&o.format, "format", "text", "output `format`: text, json, sarif or github; for map, mermaid too")
	fs.StringVar(&o.controller, "controller", "", "map only the controller with this `name`, or for this kind")
	fs.BoolVar(&o.fix, "fix", false, "apply the safe fixes, then report what is left")
	fs.BoolVar(&o.diff, "diff", false, "print the safe fixes as a patch, and change nothing")
	fs.Func("baseline", "report only findings that are not in `file`", setString(&o.given.Baseline))
	fs.StringVar(&o.newFromRev, "new-from-rev", "", "report only findings that the git `revision` does not have")
	fs.StringVar(&o.writeBaseline, "write-baseline", "", "record all findings in `file` instead of reporting them")
	fs.BoolVar(&o.stdio, "stdio", false, "with lsp: serve, even if there is a folder of that name")
	fs.BoolVar(&o.noCache, "no-cache", false, "neither read nor write the cache")
	fs.BoolVar(&o.verbose, "v", false, "say what is being checked")
	fs.BoolVar(&o.showVersion, "version", false, "print the version")
	return fs
}

// These setters leave nil what no flag sets, for the settings file to fill in.

// appendTo lets a flag be repeated.
func appendTo(list **[]string) func(string) error {
	return func(s string) error {
		*list = cmp.Or(*list, new([]string))
		**list = append(**list, strings.FieldsFunc(s, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })...)
		return nil
	}
}

func setString(field **string) func(string) error {
	return func(s string) error {
		*field = &s
		return nil
	}
}

func setBool(field **bool) func(string) error {
	return func(s string) error {
		b, err := strconv.ParseBool(s)
		if *field = &b; err != nil {
			return errors.New("want true or false")
		}
		return nil
	}
}

// parse reads a command line whose flags may stand before, between and after the other arguments.
func parse(args []string) (*options, error) {
	o := &options{given: settings.Given{Nolint: true}}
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
	if len(o.args) > 0 && slices.Contains([]string{"explain", "rules", "help"}, o.args[0]) ||
		o.asksFor("map", o.format == "mermaid" || o.controller != "") || o.asksFor("lsp", o.stdio) {
		o.command, o.args = o.args[0], o.args[1:]
	}
	return o, o.validate(fs)
}

// asksFor reports whether the first argument is the subcommand name. Where there is a
// folder of that name it means the folder, unless a flag that only the subcommand has was given.
func (o *options) asksFor(name string, ownFlag bool) bool {
	if len(o.args) == 0 || o.args[0] != name {
		return false
	}
	info, err := os.Stat(filepath.Join(o.dir, name))
	return err != nil || !info.IsDir() || ownFlag
}

// formats are those of each command.
var formats = map[string][]string{
	"":        {"text", "json", "sarif", "github"},
	"explain": {"text", "json"},
	"map":     {"text", "json", "mermaid"},
}

// owners are the subcommands that have a flag to themselves.
var owners = map[string]string{"controller": "map", "stdio": "lsp"}

// applies reports whether the command has a use for the named flag.
func (o *options) applies(name string) bool {
	switch name {
	case "C", "config", "tags", "tests", "no-cache", "v", "version":
		return true
	case "format":
		return formats[o.command] != nil
	case "controller", "stdio":
		return o.command == owners[name]
	case "enable", "disable", "strict", "exclude", "min-impact", "baseline":
		return o.command == "" || o.command == "lsp"
	}
	return o.command == ""
}

// validate refuses what would otherwise be ignored.
func (o *options) validate(fs *flag.FlagSet) error {
	var given []string
	fs.Visit(func(f *flag.Flag) { given = append(given, f.Name) })
	for _, name := range given {
		if !o.applies(name) && o.command == "" {
			return fmt.Errorf("-%s applies only to %q", name, owners[name])
		} else if !o.applies(name) {
			return fmt.Errorf("-%s does not apply to %q", name, o.command)
		}
	}
	baseline := *cmp.Or(o.given.Baseline, new(""))
	for _, f := range [][2]string{{"write-baseline", o.writeBaseline}, {"baseline", baseline}, {"config", o.given.Config}, {"new-from-rev", o.newFromRev}} {
		if len(f[1]) > 1 && f[1][0] == '-' {
			return fmt.Errorf("-%s needs a value, and %s looks like a flag", f[0], f[1])
		}
	}
	switch known := formats[o.command]; {
	case o.command == "explain" && len(o.args) == 0:
		return errors.New("usage: reconcilelint explain FUNC [packages], where FUNC is Name, pkg.Func or Type.Method")
	case o.command == "lsp" && len(o.args) > 0:
		return errors.New("usage: reconcilelint lsp [flags]; the editor names the folders")
	case o.command == "rules" && len(o.args) > 1:
		return errors.New("usage: reconcilelint rules [RULE]")
	case known != nil && !slices.Contains(known, o.format):
		last := len(known) - 1
		return fmt.Errorf("unknown format %q; the formats are %s and %s", o.format, strings.Join(known[:last], ", "), known[last])
	case o.writeBaseline != "" && (baseline != "" || o.newFromRev != "" || o.fix || o.diff || o.format != "text"):
		return errors.New("-write-baseline cannot be combined with -baseline, -new-from-rev, -fix, -diff or -format")
	case strings.HasSuffix(o.writeBaseline, ".go") || strings.HasSuffix(o.writeBaseline, "..."):
		return fmt.Errorf("-write-baseline needs the name of the file to write, and %s looks like code to check", o.writeBaseline)
	case o.diff && o.format != "text":
		return errors.New("-diff cannot be combined with -format")
	}
	return nil
}
