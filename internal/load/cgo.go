package load

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Running cgo takes a C compiler, the right headers and up to minutes. So it
// runs only for packages whose bodies are checked. In the others, all that
// comes from C has the invalid type, until some checked body turns out to use it.

// runCgo returns the names of n's Go files after cgo has rewritten them.
func (s *snapshot) runCgo(ctx context.Context, n *node) ([]string, error) {
	type compiled struct {
		CompiledGoFiles []string
		Error           *struct{ Err string }
	}
	s.logf("running cgo for %s", n.path)
	pkgs, stderr, err := goList[compiled](ctx, s.overlay, n.query, s.cgoEnv(n), []string{"-compiled"}, []string{n.path})
	switch {
	case err != nil:
	case len(pkgs) == 1 && pkgs[0].Error != nil:
		err = errors.New(cmp.Or(complaint(pkgs[0].Error.Err), n.query.env.compilerProblem()))
	case len(pkgs) != 1 || len(pkgs[0].CompiledGoFiles) <= len(n.CgoFiles):
		err = errors.New(cmp.Or(complaint(stderr), n.query.env.compilerProblem()))
	}
	if err != nil {
		return nil, fmt.Errorf("cgo failed: %w", err)
	}
	names := pkgs[0].CompiledGoFiles
	for _, name := range n.GoFiles {
		if strings.HasSuffix(name, "_test.go") { // these cannot use cgo
			names = append(names, name)
		}
	}
	return n.join(names), nil
}

// compilerProblem explains a failure of cgo about which go list says nothing.
func (env goEnv) compilerProblem() string {
	compiler, _, _ := strings.Cut(env["CC"], " ")
	if _, err := exec.LookPath(compiler); err != nil {
		return fmt.Sprintf("the C compiler %s is missing; install it, or set CC", compiler)
	}
	return fmt.Sprintf(`the C compiler %s gave no result; "go build" may say why`, compiler)
}

// findHeaders returns the C files that n may include. In the user's own code, those are all in its module.
func (n *node) findHeaders() []string {
	switch {
	case len(n.CgoFiles) == 0:
		return nil
	case !n.editable():
		return n.join(n.HFiles)
	}
	var names []string
	_ = filepath.WalkDir(cmp.Or(n.Module.Dir, n.Dir), func(name string, e fs.DirEntry, _ error) error {
		if e != nil && e.Name() == ".git" && e.IsDir() {
			return fs.SkipDir
		}
		if slices.Contains([]string{".h", ".hh", ".hpp", ".inc", ".def", ".c"}, filepath.Ext(name)) && isFile(name) {
			names = append(names, name)
		}
		return nil
	})
	return names
}

// cgoEnv puts n's headers into the key of the go command's cache, which sees only those in n's own folder.
func (s *snapshot) cgoEnv(n *node) []string {
	headers := slices.DeleteFunc(n.findHeaders(), func(name string) bool { return filepath.Dir(name) == n.Dir })
	if len(headers) == 0 {
		return nil
	}
	h := sha256.New()
	for _, name := range headers {
		state, _ := s.state(name, false) // cgo will say if it is needed
		h.Write(state.Sum[:])
	}
	return []string{fmt.Sprintf("CGO_CPPFLAGS=%s -DRECONCILELINT_%X", n.query.env["CGO_CPPFLAGS"], h.Sum(nil))}
}

// lacksCTypes reports whether n, checked as u, uses
// something of which only cgo could tell the type.
func (n *node) lacksCTypes(u *unit) bool {
	if !n.overCgo || n.wantsCgo {
		return false
	}
	for _, obj := range u.info.Uses {
		switch obj.(type) {
		case *types.Const, *types.Var, *types.Func, *types.TypeName:
			if obj.Pkg() != u.pkg && hasInvalid(obj.Type(), 0) {
				return true
			}
		}
	}
	return false
}

// hasInvalid reports whether a value of type t can yield one of the invalid
// type, other than by naming a field or a method.
func hasInvalid(t types.Type, depth int) bool {
	const maxDepth = 8 // types can be recursive
	if depth++; depth > maxDepth {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() == types.Invalid
	case *types.Map:
		return hasInvalid(t.Key(), depth) || hasInvalid(t.Elem(), depth)
	case interface{ Elem() types.Type }:
		return hasInvalid(t.Elem(), depth)
	case *types.Signature:
		return hasInvalid(t.Params(), depth) || hasInvalid(t.Results(), depth)
	case *types.Tuple:
		for v := range t.Variables() {
			if hasInvalid(v.Type(), depth) {
				return true
			}
		}
	}
	return false
}

// fakesC reports whether n goes without cgo although its API may expose C.
// That of the standard library never does.
func (n *node) fakesC() bool {
	return len(n.CgoFiles) > 0 && n.Module != nil && !n.needsBodies()
}

// markCgo works out, before a round, which nodes depend on cgo and which must run it.
func (g *graph) markCgo() {
	for _, n := range g.nodes {
		n.overCgo = slices.ContainsFunc(n.deps, func(dep *node) bool { return dep.overCgo || dep.fakesC() })
		if n.wantsCgo {
			for _, dep := range closure(n.deps...) {
				dep.realCgo = dep.fakesC()
			}
		}
	}
}

func importsC(f *ast.File) bool {
	return slices.ContainsFunc(f.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
}
