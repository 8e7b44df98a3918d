package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/reconcilelint/reconcilelint/internal/lsp"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

const (
	exitClean    = 0 // checked, and found nothing
	exitFindings = 1
	exitError    = 2 // could not check, in whole or in part

	exitUnannounced = 1 // what the language server protocol asks for at an exit with no shutdown

	// ExitInterrupted is what shells report for a process that Ctrl-C has killed.
	ExitInterrupted = 130
)

// Main runs the command line args, and returns the exit code.
func Main(ctx context.Context, version string, args []string, stdout, stderr io.Writer) int {
	code, err := run(ctx, version, args, stdout, stderr)
	switch {
	case ctx.Err() != nil:
		return ExitInterrupted
	case err != nil:
		notef(stderr, "%v", err)
		return exitError
	}
	return code
}

func run(ctx context.Context, version string, args []string, stdout, stderr io.Writer) (code int, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("internal error: %v", p)
		}
	}()
	o, err := parse(args)
	switch {
	case err != nil:
		return exitError, err
	case o.showVersion:
		_, err := fmt.Fprintf(stdout, "reconcilelint %s, built with %s\n", version, runtime.Version())
		return exitClean, err
	case o.command == "help":
		return exitClean, help(stdout)
	case o.command == "rules" && len(o.args) == 0:
		return exitClean, listRules(stdout)
	case o.command == "rules":
		return exitClean, showRule(stdout, o.args[0])
	}

	in, err := newInvocation(o, version, stdout, stderr)
	if err != nil {
		return exitError, err
	}
	switch o.command {
	case "explain":
		return in.explain(ctx, o.args[0], o.args[1:])
	case "lsp":
		if !lsp.Serve(ctx, lsp.Config{Version: version, Load: in.loadConfig(nil), Given: o.given}, os.Stdin, stdout) {
			return exitUnannounced, nil
		}
		return exitClean, nil
	case "map":
		return in.showMap(ctx)
	}
	return in.check(ctx)
}

// notef writes one line that is not a finding.
func notef(stderr io.Writer, format string, args ...any) {
	fmt.Fprintf(stderr, "reconcilelint: %s\n", report.Printable(fmt.Sprintf(format, args...)))
}

// count returns "1 file" or "2 files".
func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
