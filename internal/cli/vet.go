package cli

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/reconcilelint/reconcilelint/internal/atomicfile"
	"github.com/reconcilelint/reconcilelint/internal/host"
	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/settings"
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
	dir, _ := os.Getwd() // the user's, for the handshake, and then the package's
	if os.Args[1] == "-V=full" {
		vetVersion(dir)
	}
	// unitchecker wants the passes before it reads the flags.
	// So it is told of our flags, and they are read twice.
	ruleFlags(flag.CommandLine, new(settings.Given))
	if isHandshake(os.Args[1:]) {
		unitchecker.Main() // with passes, it would offer a -RULE flag for each
	}
	warnings := host.Warnings(os.Stderr)
	if isDependency(os.Args[len(os.Args)-1]) {
		unitchecker.Main(warnings) // facts do not depend on settings
	}
	given, err := vetFlags(os.Args[1:])
	given.Config = settings.Locate(given.Config, dir)
	finder := settings.NewFinder(given)
	if err == nil {
		_, err = finder.For(dir)
	}
	if err == nil && given.Config != "" {
		err = rememberConfig(dir, given.Config)
	}
	if err != nil {
		notef(os.Stderr, "%v", err)
		os.Exit(exitError)
	}
	unitchecker.Main(append(host.Passes(finder, func(rule string, d *analysis.Diagnostic) {
		d.Message += " (" + rule + ")" // go vet does not say which pass spoke
	}), warnings)...)
}

// vetVersion prints what go vet puts into its cache key, and exits.
func vetVersion(dir string) {
	program, err := load.Program()
	if err != nil {
		notef(os.Stderr, "%v", err)
		os.Exit(exitError)
	}
	var configs []string
	notes, _ := filepath.Glob(filepath.Join(configNotes(dir), "*"))
	for _, note := range notes {
		if name, err := os.ReadFile(note); err == nil {
			configs = append(configs, string(name))
		}
	}
	fmt.Printf("reconcilelint version devel buildID=%x%s\n", program, settings.Digest(dir, configs...))
	os.Exit(exitClean)
}

// rememberConfig leaves a note for vetVersion, to which go vet does not show the flags.
func rememberConfig(dir, config string) error {
	notes := configNotes(dir)
	err := os.MkdirAll(notes, 0o777)
	if err == nil {
		err = atomicfile.Write(filepath.Join(notes, shortSum(config)), []byte(config), 0o666)
	}
	if err != nil {
		return fmt.Errorf("-config under go vet needs a cache folder: %w", err)
	}
	return nil
}

// configNotes returns the folder that names the files which -config has named in the repository of dir.
// It lies in the go command's cache, since results that outlived their notes would be served stale.
func configNotes(dir string) string {
	return filepath.Join(cmp.Or(os.Getenv("GOCACHE"), load.DefaultCacheDir(), os.TempDir()), "reconcilelint-vet-"+shortSum(settings.Root(dir)))
}

func shortSum(s string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(s))) }

// isDependency reports whether go vet wants only facts of the package that configFile describes.
func isDependency(configFile string) bool {
	var unit struct{ VetxOnly bool }
	data, err := os.ReadFile(configFile)
	return err == nil && json.Unmarshal(data, &unit) == nil && unit.VetxOnly
}

// vetFlags picks our flags out of args.
func vetFlags(args []string) (settings.Given, error) {
	given := settings.Given{Nolint: true}
	fs := newFlagSet()
	ruleFlags(fs, &given)
	for len(args) > 0 {
		// Parse stops at a flag that is unitchecker's, or at that flag's value.
		switch err := fs.Parse(args); {
		case err == nil:
			args = fs.Args()[min(1, fs.NArg()):]
		case strings.HasPrefix(err.Error(), undefinedFlag):
			args = fs.Args()
		default:
			return given, err
		}
	}
	return given, nil
}
