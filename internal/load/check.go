package load

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A unit is a package with its syntax. Only its types outlive [snapshot.process].
type unit struct {
	pkg        *types.Package
	files      []*ast.File
	tokenFiles []*token.File
	info       *types.Info
	sizes      types.Sizes
}

// process carries out n's action.
func (s *snapshot) process(ctx context.Context, n *node) {
	switch {
	case ctx.Err() != nil:
		n.broken, n.tainted = true, true
		return
	case n.listErr != nil:
		n.err, n.broken = n.listErr, true
	case n.blocked:
		// A missing import would only add errors that are not the package's own.
		n.output = nil
	case n.path == "unsafe":
		n.types = types.Unsafe
	default:
		n.err = protect(func() error { return s.checkAndAnalyze(ctx, n) })
		if n.types == nil && n.action == examine {
			// If the fault is in a body, importers can still be checked.
			_ = protect(func() error { return s.checkDeclarations(n, n.goFiles()) })
		}
		n.broken = n.types == nil
	}

	// Export data lacks unexported names, so it would word some errors differently.
	if _, ok := errors.AsType[types.Error](n.err); ok && s.bundleEnd > 0 && !s.cfg.Live {
		s.retry.Store(true)
	}
	n.tainted = n.tainted || n.err != nil || n.blocked
	if n.action == examine {
		s.store(n)
	}
}

func (n *node) analyzed() bool    { return n.scope != model.Declarations }
func (n *node) needsBodies() bool { return n.analyzed() || n.root }

func (s *snapshot) checkAndAnalyze(ctx context.Context, n *node) error {
	names := n.goFiles()
	if len(n.CgoFiles) > 0 && (n.needsBodies() || n.realCgo) {
		var err error
		if names, err = s.runCgo(ctx, n); err != nil {
			return err
		}
	}
	if n.action == declare {
		return s.checkDeclarations(n, names)
	}

	u, err := s.check(n, names, true)
	if u != nil && n.lacksCTypes(u) {
		n.wantsCgo = true
		s.retry.Store(true)
		return errors.New("needs types from C")
	}
	if err != nil {
		return err
	}
	s.setTypes(n, u.pkg, u.tokenFiles)
	if !n.analyzed() {
		return nil
	}
	return s.analyze(ctx, n, u)
}

func (s *snapshot) checkDeclarations(n *node, names []string) error {
	u, err := s.check(n, names, false)
	if err == nil {
		s.setTypes(n, u.pkg, u.tokenFiles)
	}
	return err
}

func (s *snapshot) setTypes(n *node, pkg *types.Package, files []*token.File) {
	n.types, n.files = pkg, files
	s.owners.Store(pkg, n)
}

// check parses and type-checks the named files. The unit is nil after a syntax error.
func (s *snapshot) check(n *node, names []string, bodies bool) (*unit, error) {
	u := &unit{sizes: types.SizesFor("gc", n.query.env["GOARCH"])}
	mode := parser.SkipObjectResolution
	if bodies {
		mode |= parser.ParseComments
		u.info = newInfo()
	}
	// One file at a time, so that positions are in the same order in every run.
	buf := buffers.Get().(*bytes.Buffer) // the parser copies what it keeps
	defer buffers.Put(buf)
	for _, name := range names {
		src, err := s.read(name, buf)
		if err != nil {
			return nil, err
		}
		n.verify(name, src)
		if !bodies {
			src = strip(src)
		}
		f, err := parser.ParseFile(s.fset, name, src, mode)
		if err != nil {
			return nil, err
		}
		u.files, u.tokenFiles = append(u.files, f), append(u.tokenFiles, s.fset.File(f.FileStart))
	}

	if !n.needsBodies() && !n.editable() {
		slim(u.files)
	}

	fakeC := !bodies && slices.ContainsFunc(u.files, importsC)
	var errs []types.Error
	conf := types.Config{
		GoVersion:        n.goVersion(),
		IgnoreFuncBodies: !bodies,
		FakeImportC:      fakeC,
		Importer:         importer{n},
		Sizes:            u.sizes,
		Error: func(err error) {
			// A message that starts with a tab continues the one before.
			if e, ok := err.(types.Error); ok && !fakeC && (bodies || !e.Soft) && !strings.HasPrefix(e.Msg, "\t") {
				errs = append(errs, e)
			}
		},
	}
	u.pkg, _ = conf.Check(n.path, s.fset, u.files, u.info)
	if len(errs) == 0 {
		return u, nil
	}
	// An unused variable or import is often only the result of another error.
	soft := func(e types.Error) int {
		if e.Soft {
			return 1
		}
		return 0
	}
	var err error = slices.MinFunc(errs, func(a, b types.Error) int {
		return cmp.Or(soft(a)-soft(b), cmp.Compare(a.Pos, b.Pos))
	})
	if len(errs) > 1 {
		err = fmt.Errorf("%w (and %d more)", err, len(errs)-1)
	}
	return u, err
}

func newInfo() *types.Info {
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue),
		Instances:    make(map[*ast.Ident]types.Instance),
		Defs:         make(map[*ast.Ident]types.Object),
		Uses:         make(map[*ast.Ident]types.Object),
		Implicits:    make(map[ast.Node]types.Object),
		Selections:   make(map[*ast.SelectorExpr]*types.Selection),
		Scopes:       make(map[ast.Node]*types.Scope),
		FileVersions: make(map[*ast.File]string),
	}
}

// An importer resolves the imports of one node.
type importer struct{ *node }

func (n importer) Import(path string) (*types.Package, error) {
	if dep := n.imports[path]; dep != nil && dep.types != nil {
		return dep.types, nil
	}
	return nil, errors.New("go list does not know it")
}
