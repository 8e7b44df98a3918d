package load

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// errors returns one error for each fault, which names
// the roots that went unchecked because of it.
func (g *graph) errors() []error {
	type report struct {
		cause             error
		culprits, victims []string
	}
	reports := make(map[string]*report)
	for _, n := range g.nodes { // imports first
		if n.err != nil {
			r := reports[n.fault()]
			if r == nil {
				r = new(report)
				reports[n.fault()] = r
			}
			if r.cause == nil || n.root {
				r.cause = n.err
			}
			r.culprits = append(r.culprits, n.path)
		}
		if n.root && n.blocked && n.err == nil {
			for _, dep := range closure(n.deps...) {
				if r := reports[dep.fault()]; dep.broken && r != nil {
					r.victims = append(r.victims, n.path)
				}
			}
		}
	}

	var lines []string
	for _, err := range g.problems {
		lines = append(lines, err.Error())
	}
	for _, r := range reports {
		line := brief(r.culprits) + ": " + shorten(g.base, oneLine(r.cause.Error()))
		if len(r.victims) > 0 {
			line += " (so " + brief(r.victims) + " could not be checked)"
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	var errs []error
	for _, line := range slices.Compact(lines) {
		errs = append(errs, errors.New(line))
	}
	return errs
}

// failed returns the paths of the roots that went unchecked.
func (g *graph) failed() []string {
	var paths []string
	for _, n := range g.nodes {
		if n.root && (n.err != nil || n.blocked) {
			paths = append(paths, n.path)
		}
	}
	return paths
}

// uncheckedFiles says, of each file that the user named and that is in no package of q, why that is.
func (q *query) uncheckedFiles() []error {
	var errs []error
	for _, name := range q.named {
		isListed := slices.ContainsFunc(q.Packages, func(p *listed) bool { return !p.DepOnly && slices.Contains(p.goFiles(), name) })
		why := "a build constraint or its name excludes it; see -tags, GOOS and GOARCH"
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		switch base := filepath.Base(name); {
		case isListed && (q.build.Tests || err != nil || !slices.ContainsFunc(file.Imports, isTestImport)):
			continue
		case isListed:
			why = "it imports a library for tests; add -tests"
		case base[0] == '_' || base[0] == '.':
			why = "the go command ignores a name that starts with " + base[:1]
		case strings.HasSuffix(base, "_test.go") && !q.build.Tests:
			why = "it is a test file; add -tests"
		case err != nil:
			why = oneLine(err.Error())
		case importsC(file) && q.env["CGO_ENABLED"] != "1":
			why = "it uses cgo, which is turned off; set CGO_ENABLED=1"
		}
		errs = append(errs, errors.New(shorten(q.base, name+" is not checked: "+why)))
	}
	return errs
}

func isTestImport(spec *ast.ImportSpec) bool {
	path, _ := strconv.Unquote(spec.Path.Value)
	return model.IsTestImport(path)
}

// fault is the same for nodes whose errors are worth only one line: the variants
// of a package, or all the packages that are missing for the same reason.
func (n *node) fault() string {
	if n.Dir == "" && n.Error != nil {
		return n.Error.Err
	}
	return n.path + " " + n.Dir
}

// brief words a list of packages that may be long.
func brief(paths []string) string {
	const most = 2
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	if len(paths) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:most], ", "), len(paths)-most)
	}
	return strings.Join(paths, " and ")
}

// problem returns what go list, run in dir, found wrong with p, if it matters.
func (p *listed) problem(dir string) error {
	switch e := p.Error; {
	case e == nil:
		return nil
	case strings.HasPrefix(e.Err, "pattern ") && p.Name != "":
		return nil // of go:embed; such files are often generated later
	case e.Pos == "":
		return errors.New(oneLine(e.Err))
	case filepath.IsAbs(e.Pos):
		return fmt.Errorf("%s: %s", e.Pos, oneLine(e.Err))
	default:
		return fmt.Errorf("%s: %s", filepath.Join(dir, e.Pos), oneLine(e.Err))
	}
}

// excluded reports whether build constraints leave nothing of p.
func (p *listed) excluded() bool {
	return p.Error != nil && strings.HasPrefix(p.Error.Err, "build constraints exclude all Go files")
}

func oneLine(s string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(s)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, " ")
}
