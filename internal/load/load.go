package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// A Config says what to load and what to run on it.
type Config struct {
	// Dir is the working folder; empty means the current one.
	Dir string
	// Patterns are as for the go command, but folders may lie in any module,
	// and a .go file stands for its package. None means every module at or
	// under Dir that depends on controller-runtime or client-go.
	Patterns []string
	// Tags are comma-separated build tags.
	Tags string
	// Tests adds the _test.go files of the packages that match.
	Tests bool

	// Analyzers run on the packages that match. Dependencies get only the
	// analyzers with facts among these and their requirements. Diagnostics
	// are discarded, and Pass.AllObjectFacts and AllPackageFacts are nil.
	// As under go vet, an imported object's position may lack its column.
	Analyzers []*analysis.Analyzer
	// Dependencies runs all of Analyzers on dependencies too.
	Dependencies bool

	// CacheDir is the cache's folder; empty means no cache.
	CacheDir string
	// CacheKey must describe every setting that changes what is collected.
	CacheKey string

	// Progress, if not nil, is told of each package checked from source.
	Progress func(done, total int)
	// Logf, if not nil, is told what is being done.
	Logf func(format string, args ...any)
}

// A Result is what was collected, and what could not be.
type Result[T any] struct {
	Packages []Package[T] // sorted by path, then folder
	Errors   []error      // sorted; each is one line that names a package or module and the cause
}

// A Package is a package on which some analyzer ran.
type Package[T any] struct {
	Path, Dir string
	Root      bool // it matches the patterns
	Value     T
}

// Run analyzes the packages that cfg describes. For each package on which any
// analyzer runs, collect turns the analyzers' results into plain data, which
// is gob-encoded and may be reused by later runs. Packages with equal data share it.
//
// Run fails only if it can check nothing at all, or if ctx is cancelled.
// It calls collect, cfg.Progress and cfg.Logf one at a time, and never after
// it has returned.
func Run[T any](ctx context.Context, cfg Config, collect func(results map[*analysis.Analyzer]any) T) (*Result[T], error) {
	if err := analysis.Validate(cfg.Analyzers); err != nil {
		return nil, err
	}
	// Values go through gob even without a cache, so that it cannot change them.
	type box struct{ Value T }
	cfg.CacheKey += "\x00" + reflect.TypeFor[T]().String()
	l := newLoader(cfg, func(results map[*analysis.Analyzer]any) ([]byte, error) {
		var buf bytes.Buffer
		err := gob.NewEncoder(&buf).Encode(box{collect(results)})
		return buf.Bytes(), err
	})
	defer l.close()

	// The type checker cannot be interrupted, so a cancelled run is left behind.
	done := make(chan error, 1)
	go func() { done <- protect(func() error { return l.run(ctx) }) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}

	res := &Result[T]{Errors: l.graph.errors()}
	// Most dependencies yield the same empty value, and each new decoder has to compile its type.
	decoded := make(map[string]box)
	for _, n := range reported(l.graph.nodes) {
		b, ok := decoded[string(n.output.Value)]
		if !ok {
			if err := gob.NewDecoder(bytes.NewReader(n.output.Value)).Decode(&b); err != nil {
				return nil, fmt.Errorf("%s: %w", n.path, err)
			}
			decoded[string(n.output.Value)] = b
		}
		res.Packages = append(res.Packages, Package[T]{n.path, n.Dir, n.root, b.Value})
	}
	return res, nil
}

// reported picks one analyzed node for each package. There may be several:
// test variants, or one for each module that builds the package differently.
func reported(nodes []*node) []*node {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return n.output.Value == nil })
	rank := func(n *node) int {
		if n.root {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(nodes, func(a, b *node) int {
		return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.Dir, b.Dir), rank(a)-rank(b))
	})
	return slices.CompactFunc(nodes, func(a, b *node) bool { return a.path == b.path && a.Dir == b.Dir })
}
