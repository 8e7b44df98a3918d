package cli

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/reconcilelint/reconcilelint/analyzer"
	"github.com/reconcilelint/reconcilelint/internal/host"
)

// IsVet reports whether args are those that go vet gives its tool.
func IsVet(args []string) bool {
	return isHandshake(args) || len(args) > 0 && filepath.Base(args[len(args)-1]) == "vet.cfg"
}

func isHandshake(args []string) bool {
	return len(args) == 1 && (args[0] == "-flags" || args[0] == "-V=full")
}

// Vet answers one call from go vet, and exits.
func Vet() {
	// The flags choose the passes, but unitchecker wants the passes before it
	// reads the flags. So it is told of our flags, and they are read twice.
	ruleFlags(flag.CommandLine, new(analyzer.Config))
	if isHandshake(os.Args[1:]) {
		unitchecker.Main() // with passes, it would offer a -RULE flag for each
	}
	passes, err := vetPasses(os.Args[1:])
	if err != nil {
		if isDependency(os.Args[len(os.Args)-1]) {
			os.Exit(exitClean) // or a typo would be reported hundreds of times
		}
		notef(os.Stderr, "%v", err)
		os.Exit(exitError)
	}
	unitchecker.Main(passes...)
}

// isDependency reports whether go vet wants only facts of the package that configFile describes.
func isDependency(configFile string) bool {
	var unit unitchecker.Config
	data, err := os.ReadFile(configFile)
	return err == nil && json.Unmarshal(data, &unit) == nil && unit.VetxOnly
}

func vetPasses(args []string) ([]*analysis.Analyzer, error) {
	cfg := analyzer.Config{Nolint: true}
	fs := newFlagSet()
	ruleFlags(fs, &cfg)
	for len(args) > 0 {
		// Parse stops at a flag that is unitchecker's, or at that flag's value.
		switch err := fs.Parse(args); {
		case err == nil:
			args = fs.Args()[min(1, fs.NArg()):]
		case strings.HasPrefix(err.Error(), undefinedFlag):
			args = fs.Args()
		default:
			return nil, err
		}
	}
	return host.Passes(cfg, os.Stderr, func(rule string, d *analysis.Diagnostic) {
		d.Message += " (" + rule + ")" // go vet does not say which pass spoke
	})
}
