package load

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A graph is the packages of all queries. Those that build
// a package in the same way share one node for it.
type graph struct {
	base     string
	queries  []*query
	nodes    []*node // imports first
	problems []error // with whole modules or patterns

	interned map[string]*node
}

// A node is a package, built in one way.
type node struct {
	*listed
	query   *query
	index   int
	path    string
	imports map[string]*node // by the path in the source
	deps    []*node          // the values of imports, in order
	scope   model.Scope
	root    bool
	listErr error

	key     digest // of everything that its types depend on
	content digest // of its own files
	// released says that those lie where nobody edits.
	released bool
	sums     map[string]digest // of each file that is not released, when key was computed; nil if there is no key
	// frozen says that the package and its dependencies are released copies.
	frozen bool

	overCgo  bool // some dependency fakes its C types
	wantsCgo bool // and that will not do
	realCgo  bool // some importer wants cgo to run on it

	state
}

// state is what one round of planning and executing makes of a node.
type state struct {
	action action

	done      chan struct{} // closed when the rest is final
	types     *types.Package
	files     []*token.File // in which the positions of types lie, unless they are from a bundle
	output    *output       // nil if no analyzer ran
	outputKey digest

	err     error
	broken  bool // err spoils its declarations
	blocked bool // some dependency is broken
	tainted bool // it, or some dependency, must not be kept at all
	unsaved bool // the same for the cache alone
}

// newGraph merges the answers to the queries. It fails if they leave nothing to check.
func newGraph(queries []*query) (*graph, error) {
	g := &graph{base: queries[0].base, queries: queries, interned: make(map[string]*node)}
	for _, q := range queries {
		g.problems = append(g.problems, q.unreadable...)
		if errors.Is(q.err, errNoGo) {
			return nil, q.err
		}
		if q.err != nil {
			g.problems = append(g.problems, fmt.Errorf("module in %s: %w", shorten(g.base, q.dir), q.err))
			continue
		}
		for _, pattern := range q.Unmatched {
			if isLocal(pattern) && q.dir != g.base {
				pattern = shorten(g.base, filepath.Join(q.dir, pattern))
			}
			g.problems = append(g.problems, fmt.Errorf("no packages match %s", pattern))
		}
		g.add(q)
		g.problems = append(g.problems, q.uncheckedFiles()...)
	}
	g.prune()
	if len(g.nodes) > 0 {
		return g, nil
	}
	if len(g.problems) > 0 {
		return nil, g.problems[0]
	}
	return nil, errors.New("no packages to check: no Go file matches, or build constraints and _test suffixes exclude all that do")
}

// add adds the packages that q matched, with their dependencies.
func (g *graph) add(q *query) {
	byPath := make(map[string]*listed)
	for _, p := range q.Packages {
		byPath[p.ImportPath] = p
	}
	nodes := make(map[*listed]*node)
	var visit func(p *listed) *node
	visit = func(p *listed) *node {
		if n, ok := nodes[p]; ok {
			return n
		}
		nodes[p] = nil // cuts import cycles
		n := &node{listed: p, query: q, path: pkgPath(p.ImportPath), imports: make(map[string]*node), listErr: p.problem(q.dir)}
		for _, path := range p.allImports() {
			if byPath[path] == nil {
				continue // "C", or the type checker will complain
			}
			if dep := visit(byPath[path]); dep != nil {
				n.imports[pkgPath(path)] = dep
				n.deps = append(n.deps, dep)
			} else if n.listErr == nil {
				n.listErr = fmt.Errorf("import cycle through %s", pkgPath(path))
			}
		}
		for spelled, path := range p.ImportMap {
			n.imports[spelled] = n.imports[pkgPath(path)]
		}
		nodes[p] = g.intern(n)
		return nodes[p]
	}

	var roots []*node
	for _, p := range q.Packages {
		switch {
		case !isRoot(p, byPath) || q.ceded[p.Dir]:
		case p.excluded() && !slices.ContainsFunc(p.Match, func(m string) bool { return !q.implied[m] }):
		case len(p.GoFiles)+len(p.CgoFiles) > 0 || p.Error != nil && p.Name != "":
			roots = append(roots, visit(p))
		case p.Error == nil: // it has only tests
		default:
			g.problems = append(g.problems, fmt.Errorf("%s: %s", p.ImportPath, shorten(g.base, p.problem(q.dir).Error())))
		}
	}
	if q.ifRelevant && !slices.ContainsFunc(roots, func(n *node) bool { return n.scope == model.Everything }) {
		return
	}
	for _, n := range roots {
		n.root = true
	}
	q.roots = roots
}

// isRoot reports whether p is the variant in which files that match the patterns are checked.
func isRoot(p *listed, byPath map[string]*listed) bool {
	path := pkgPath(p.ImportPath)
	switch {
	case p.DepOnly, p.isTestMain():
		return false
	case p.ForTest != "":
		return path == p.ForTest || path == p.ForTest+"_test"
	}
	return byPath[path+" ["+path+".test]"] == nil
}

// allImports adds to p.Imports what the output of cgo imports.
func (p *listed) allImports() []string {
	if len(p.CgoFiles) == 0 || p.Module == nil {
		return p.Imports
	}
	return slices.Concat(p.Imports, []string{"runtime/cgo", "syscall", "unsafe"})
}

// intern returns the node of g that equals n, adding n if there is none.
func (g *graph) intern(n *node) *node {
	id := n.describe()
	for _, dep := range n.deps {
		id = strconv.AppendInt(append(id, ' '), int64(dep.index), 10)
	}
	if old := g.interned[string(id)]; old != nil {
		return old
	}
	g.interned[string(id)] = n
	n.index = len(g.nodes)
	g.nodes = append(g.nodes, n)

	p := model.Package{Path: n.path}
	if n.Module != nil {
		p.Module, p.Version = n.Module.Path, n.Module.Version
	}
	for _, dep := range n.deps {
		p.Imports = append(p.Imports, dep.path)
		p.ImportsEverything = p.ImportsEverything || dep.scope == model.Everything
	}
	n.scope = model.ScopeOf(p)
	return n
}

// describe returns all that sets n apart, but for its imports and its files' content.
func (n *node) describe() []byte {
	m := cmp.Or(n.Module, new(module))
	parts := []string{n.path, n.Dir, m.Path, m.Version, n.goVersion(), n.query.env["GOVERSION"], fmt.Sprint(n.listErr)}
	return []byte(strings.Join(slices.Concat(parts, n.GoFiles, []string{""}, n.CgoFiles), "\x00"))
}

// goVersion returns the version of the language that n is written in.
func (n *node) goVersion() string {
	if n.Module == nil {
		return ""
	}
	return "go" + cmp.Or(n.Module.GoVersion, "1.16") // the go command's default
}

// prune drops the nodes that no root needs.
func (g *graph) prune() {
	g.nodes = uniq(closure(slices.DeleteFunc(g.nodes, func(n *node) bool { return !n.root })...))
	g.interned = nil
}

// closure returns the nodes and all that they depend on.
func closure(nodes ...*node) []*node {
	var all []*node
	seen := make(map[*node]bool)
	var visit func([]*node)
	visit = func(nodes []*node) {
		for _, n := range nodes {
			if !seen[n] {
				seen[n] = true
				all = append(all, n)
				visit(n.deps)
			}
		}
	}
	visit(nodes)
	return all
}

// uniq puts nodes in the graph's order, each once.
func uniq(nodes []*node) []*node {
	slices.SortFunc(nodes, func(a, b *node) int { return a.index - b.index })
	return slices.Compact(nodes)
}
