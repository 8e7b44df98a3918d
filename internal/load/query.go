package load

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// A query is one call of go list.
type query struct {
	base     string   // the user's working folder
	dir      string   // where go runs: the root of a module, as a rule
	patterns []string // relative to dir
	// implied holds the patterns that the user did not spell out,
	// which therefore need not match anything.
	implied map[string]bool
	// ifRelevant drops the packages unless one of them turns out to use Kubernetes.
	ifRelevant bool

	build Build
	// ceded holds the folders that another query builds in another way.
	ceded map[string]bool
	// named holds the files that the user asked for.
	named []string
	// unreadable tells of the folders in which modules could not be looked for.
	unreadable []error

	goVersion string // the language version in go.mod, if known
	workspace string // the go.work that lists the module, if any

	// The answer.
	env goEnv
	listing
	roots []*node
	err   error
}

// makeQueries shares out the patterns among the modules in which they lie.
func makeQueries(cfg *Config) (*querySet, error) {
	dir, err := filepath.Abs(cfg.Dir)
	if err != nil {
		return nil, err
	}
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	s := &querySet{cfg: cfg, base: dir}
	if len(cfg.Patterns) == 0 {
		if err := s.addTree(dir); err != nil {
			return nil, err
		}
	}
	for _, pattern := range cfg.Patterns {
		if err := s.addPattern(pattern); err != nil {
			return nil, err
		}
	}
	for _, dir := range cfg.Also {
		if root, _ := findModule(dir); slices.ContainsFunc(s.queries, func(q *query) bool { return q.dir == root }) {
			s.in(root, dir).add(dir, true)
		}
	}
	return s, nil
}

type querySet struct {
	cfg     *Config
	base    string
	queries []*query
}

func (s *querySet) addPattern(pattern string) error {
	name := pattern
	if !filepath.IsAbs(name) {
		name = filepath.Join(s.base, name)
	}
	name = filepath.Clean(name)
	// dir is the part of name that holds no wildcard.
	dir := name
	if strings.Contains(pattern, "...") {
		for strings.Contains(dir, "...") && dir != s.base {
			dir = filepath.Dir(dir)
		}
	}
	info, err := os.Stat(dir)
	isFile := err == nil && !info.IsDir()
	base := filepath.Base(name)
	switch {
	case isFile && strings.HasSuffix(name, ".go"):
		dir = filepath.Dir(name)
		name = dir
	case isFile && (isLocal(pattern) || filepath.Ext(name) != ""):
		return fmt.Errorf("%s is neither a Go file nor a folder", pattern)
	case err != nil && (isLocal(pattern) || strings.HasSuffix(pattern, ".go") && !looksRemote(pattern)):
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s: no such file or folder", pattern)
		}
		return err
	case !isLocal(pattern) && (err != nil || isFile || dir == s.base || isReserved(pattern)):
		return s.addImportPath(pattern)
	}

	root, realDir := findModule(dir)
	if root == "" {
		if name == filepath.Join(dir, "...") {
			return s.addTree(dir)
		}
		return fmt.Errorf("%s is not in a Go module: no go.mod in %s or above it", pattern, dir)
	}
	q := s.in(root, realDir)
	q.add(realDir+name[len(dir):], isFile)
	if isFile {
		q.named = append(q.named, filepath.Join(realDir, base))
	}
	return nil
}

func (s *querySet) addImportPath(pattern string) error {
	root, _ := findModule(s.base)
	if root == "" {
		if findWorkspace(s.base) == "" {
			return fmt.Errorf("cannot find %s: no go.mod in %s or above it", pattern, s.base)
		}
		root = s.base
	}
	q := s.in(root, s.base)
	q.patterns = append(q.patterns, pattern)
	return nil
}

// addTree adds the packages at or under dir of all modules that use Kubernetes.
func (s *querySet) addTree(dir string) error {
	trees := make(map[string]string) // by module root
	roots, unreadable := modulesUnder(dir)
	for _, root := range roots {
		trees[root] = root
	}
	if root, realDir := findModule(dir); root != "" && trees[root] == "" {
		roots = append(roots, root)
		trees[root] = realDir
	}
	var problems []error
	for _, e := range unreadable {
		// Inside a module that is listed, the go command names it.
		if root, _ := findModule(filepath.Dir(e.Path)); root == "" || !requiresKubernetes(root) {
			problems = append(problems, fmt.Errorf("%s: cannot look for modules in it: %w", shorten(s.base, e.Path), e.Err))
		}
	}
	var last *query
	for _, root := range roots {
		// In a workspace, a module may use what only another one requires.
		required := requiresKubernetes(root)
		if required || workspaceOf(root) != "" {
			q := s.in(root, trees[root])
			q.ifRelevant = !required && len(q.patterns) == 0
			q.add(filepath.Join(trees[root], "..."), true)
			last = q
		}
	}
	switch {
	case last != nil:
		last.unreadable = append(last.unreadable, problems...)
		return nil
	case len(problems) > 0:
		return problems[0]
	case len(roots) == 0:
		return fmt.Errorf("no Go module found: no go.mod in, under or above %s", dir)
	}
	return fmt.Errorf("no module at or under %s depends on controller-runtime or client-go", dir)
}

// splitByBuild moves the packages that must be built otherwise than their query
// does, as their own settings say, to new queries. It returns those.
func (s *querySet) splitByBuild() []*query {
	rest := querySet{cfg: s.cfg, base: s.base}
	for _, q := range s.queries {
		for _, p := range q.Packages {
			if !p.DepOnly && p.Dir != "" && p.ForTest == "" && !p.isTestMain() && s.cfg.buildOf(p.Dir) != q.build {
				other := rest.in(q.dir, p.Dir)
				other.env, other.patterns, q.ceded[p.Dir] = q.env, append(other.patterns, p.ImportPath), true
			}
		}
		// A wildcard skips a package whose files all need tags that only its own settings give.
		for _, dir := range q.wildFolders() {
			if !q.ceded[dir] && s.cfg.buildOf(dir) != q.build && q.err == nil {
				if files, _ := fs.Glob(os.DirFS(dir), "*.go"); len(files) > 0 {
					other := rest.in(q.dir, dir)
					other.env = q.env
					other.add(dir, true)
				}
			}
		}
	}
	s.queries = append(s.queries, rest.queries...)
	return rest.queries
}

// wildFolders returns the folders that the patterns of the form ./dir/... stand for.
func (q *query) wildFolders() (dirs []string) {
	for _, pattern := range q.patterns {
		if root, ok := strings.CutSuffix(pattern, "/..."); ok && isLocal(pattern) {
			dirs = append(dirs, foldersUnder(filepath.Join(q.dir, root))...)
		}
	}
	return dirs
}

// in returns the query that runs in dir, and builds as the package in pkgDir asks.
func (s *querySet) in(dir, pkgDir string) *query {
	build := s.cfg.buildOf(pkgDir)
	for _, q := range s.queries {
		if q.dir == dir && q.build == build {
			q.ifRelevant = false
			return q
		}
	}
	q := &query{base: s.base, dir: dir, build: build, implied: make(map[string]bool), ceded: make(map[string]bool), workspace: workspaceOf(dir)}
	if mod := readModule(dir); mod != nil && mod.Go != nil && modfile.GoVersionRE.MatchString(mod.Go.Version) {
		q.goVersion = "go" + mod.Go.Version
	}
	s.queries = append(s.queries, q)
	return q
}

// add adds a pattern given as an absolute name at or under q.dir.
func (q *query) add(name string, implied bool) {
	pattern := "."
	if rel, err := filepath.Rel(q.dir, name); err == nil && rel != "." {
		pattern = "./" + filepath.ToSlash(rel)
	}
	if !slices.Contains(q.patterns, pattern) {
		q.patterns = append(q.patterns, pattern)
		q.implied[pattern] = implied
	}
}

// isLocal reports whether the go command takes pattern for a folder.
func isLocal(pattern string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(pattern), "/")
	return first == "." || first == ".." || filepath.IsAbs(pattern)
}

// isReserved reports whether pattern keeps its meaning beside a folder of the same name.
func isReserved(pattern string) bool {
	return pattern == "all" || pattern == "std" || pattern == "tool" || pattern == "work"
}

// looksRemote reports whether pattern starts with a host, like github.com/nats-io/nats.go.
func looksRemote(pattern string) bool {
	first, _, ok := strings.Cut(pattern, "/")
	return ok && strings.Contains(first, ".")
}
