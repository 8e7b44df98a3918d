package cli

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/lint"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// showMap prints the controllers of the packages, and returns the exit code.
func (in *invocation) showMap(ctx context.Context) (int, error) {
	out, err := in.lint(ctx, in.loadConfig(in.args), lint.Exits, nil)
	if err != nil {
		return exitError, err
	}
	view := out.View
	defer in.complain(out.Skipped)
	if in.controller != "" {
		if view.Controllers, err = pick(view.Controllers, in.controller); err != nil {
			return exitError, err
		}
	}
	if len(view.Controllers) == 0 {
		notef(in.stderr, "no controller is set up in these packages")
	}

	m := report.Map{View: view, Paths: out.Paths}
	switch in.format {
	case "json":
		err = m.JSON(in.stdout)
	case "mermaid":
		err = m.Mermaid(in.stdout)
	default:
		err = m.Text(in.stdout, terminalOf(in.stdout).style())
	}
	if out.Incomplete() {
		return exitError, err
	}
	return exitClean, err
}

// pick returns the controllers that name stands for, in any case: "Type", "pkg.Type", a kind or "all".
func pick(all []controller.Controller, name string) ([]controller.Controller, error) {
	var picked []controller.Controller
	var names []string
	for _, c := range all {
		names = append(names, c.Name)
		if slices.ContainsFunc([]string{c.Name, path.Base(c.Package) + "." + c.Name, model.ShortKind(c.For), "all"}, func(s string) bool {
			return strings.EqualFold(s, name)
		}) {
			picked = append(picked, c)
		}
	}
	if len(picked) == 0 && len(all) > 0 {
		slices.Sort(names)
		return nil, fmt.Errorf("no controller %q; the controllers are %s", name, strings.Join(slices.Compact(names), ", "))
	}
	return picked, nil
}
