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
	// Also names more folders, which need not exist, in the modules that the patterns reach.
	Also []string
	// Build, if not nil, says how to build the package in dir.
	Build func(dir string) Build

	// Analyzers run on the packages that match. Dependencies get only the
	// analyzers with facts among these and their requirements. Diagnostics
	// are discarded, and Pass.AllObjectFacts and AllPackageFacts are nil.
	// As under go vet, an imported object's position may lack its column.
	// In a released dependency that is not analysed, parameters have no names.
	Analyzers []*analysis.Analyzer
	// Everywhere are those of Analyzers that run on dependencies too.
	Everywhere []*analysis.Analyzer

	// CacheDir is the cache's folder; empty means no cache.
	CacheDir string
	// CacheKey, if not nil, describes every setting that changes what is collected of the matching package in dir.
	CacheKey func(dir string) string
	// Live says that loads will follow an editor. Overlays then stay out of the
	// cache, and a file with the same size and time is taken to be unchanged.
	Live bool

	// Progress, if not nil, is told of each package checked from source.
	Progress func(done, total int)
	// Logf, if not nil, is told what is being done.
	Logf func(format string, args ...any)
}

// A Build selects the files of a package.
type Build struct {
	Tags  string // separated by commas
	Tests bool   // with its _test.go files
}

func (cfg *Config) buildOf(dir string) Build {
	if cfg.Build == nil {
		return Build{}
	}
	return cfg.Build(dir)
}

// A Result is what was collected, and what could not be.
type Result[T any] struct {
	Packages []Package[T] // sorted by path, then folder
	Errors   []error      // sorted; each is one line that names a package, a file or a module and the cause
	Failed   []string     // the import paths of the matching packages that could not be checked
	Overlay  Overlay      // the one given, and that of GOFLAGS
}

// A Package is a package on which some analyzer ran.
type Package[T any] struct {
	Path, Dir string
	Root      bool // it matches the patterns
	Tainted   bool // a dependency has an error, and so no facts
	Value     T
}

// A Loader analyzes the same packages again and again. Each load is a snapshot
// of the files, and takes from the one before it all that has not changed.
type Loader[T any] struct {
	cfg     Config
	collect func(map[*analysis.Analyzer]any) T
	last    *snapshot
	decoded map[string]box[T]
}

// Values go through gob even without a cache, so that it cannot change them.
type box[T any] struct{ Value T }

// New returns a loader for the packages that cfg describes. For each package on which any
// analyzer runs, collect turns the analyzers' results into plain data, which
// is gob-encoded and may be reused by later loads. Packages with equal data share it.
func New[T any](cfg Config, collect func(results map[*analysis.Analyzer]any) T) *Loader[T] {
	return &Loader[T]{cfg: cfg, collect: collect}
}

// Run loads once.
func Run[T any](ctx context.Context, cfg Config, collect func(results map[*analysis.Analyzer]any) T) (*Result[T], error) {
	return New(cfg, collect).Load(ctx, nil)
}

// Load analyzes the packages as they are now, with overlay in place of the files that it names.
//
// It fails only if it can check nothing at all, or if ctx is cancelled.
// It calls collect, Progress and Logf one at a time, and never after
// it has returned. Calls of Load must not overlap.
func (l *Loader[T]) Load(ctx context.Context, overlay Overlay) (*Result[T], error) {
	if err := analysis.Validate(l.cfg.Analyzers); err != nil {
		return nil, err
	}
	s := newSnapshot(l.cfg, l.last, overlay, reflect.TypeFor[T]().String(), func(results map[*analysis.Analyzer]any) ([]byte, error) {
		var buf bytes.Buffer
		err := gob.NewEncoder(&buf).Encode(box[T]{l.collect(results)})
		return buf.Bytes(), err
	})
	l.last = s
	defer s.close()

	// The type checker cannot be interrupted, so a cancelled snapshot is left to wind down.
	go s.take(ctx)
	select {
	case <-s.finished:
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if s.err != nil {
		return nil, s.err
	}

	res := &Result[T]{Errors: s.graph.errors(), Failed: s.graph.failed(), Overlay: s.overlay}
	// Most dependencies yield the same empty value, and each new decoder has to compile its type.
	decoded := make(map[string]box[T])
	for _, n := range reported(s.graph.nodes) {
		data := string(n.output.Value)
		b, ok := decoded[data]
		if !ok {
			b, ok = l.decoded[data]
		}
		if !ok {
			if err := gob.NewDecoder(bytes.NewReader(n.output.Value)).Decode(&b); err != nil {
				return nil, fmt.Errorf("%s: %w", n.path, err)
			}
		}
		decoded[data] = b
		res.Packages = append(res.Packages, Package[T]{n.path, n.Dir, n.root, n.tainted, b.Value})
	}
	l.decoded = decoded
	return res, nil
}

// reported picks one analyzed node for each package. There may be several:
// test variants, or one for each module that builds the package differently.
func reported(nodes []*node) []*node {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return n.output == nil })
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
