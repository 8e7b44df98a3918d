package load

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// errors returns one error for each package that is at fault,
// which names the roots that went unchecked because of it.
func (g *graph) errors() []error {
	type fault struct{ path, dir string }
	var (
		causes  = make(map[fault]error)
		victims = make(map[fault][]string)
	)
	for _, n := range g.nodes {
		if f := (fault{n.path, n.Dir}); n.err != nil && (causes[f] == nil || n.root) {
			causes[f] = n.err
		}
		if !n.root || !n.blocked {
			continue
		}
		for _, dep := range closure(n.deps...) {
			if f := (fault{dep.path, dep.Dir}); dep.broken {
				victims[f] = append(victims[f], n.path)
			}
		}
	}

	lines := make(map[string]bool)
	for _, err := range g.problems {
		lines[err.Error()] = true
	}
	for f, cause := range causes {
		lines[f.path+": "+shorten(g.base, oneLine(cause.Error()))+unchecked(victims[f])] = true
	}
	var errs []error
	for _, line := range slices.Sorted(maps.Keys(lines)) {
		errs = append(errs, errors.New(line))
	}
	return errs
}

// unchecked words a list of importers that could not be checked.
func unchecked(paths []string) string {
	const most = 2
	slices.Sort(paths)
	paths = slices.Compact(paths)
	switch {
	case len(paths) == 0:
		return ""
	case len(paths) > most:
		return fmt.Sprintf(" (so %s and %d more could not be checked)", strings.Join(paths[:most], ", "), len(paths)-most)
	}
	return fmt.Sprintf(" (so %s could not be checked)", strings.Join(paths, " and "))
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
	return strings.Join(strings.Fields(s), " ")
}
