package load

import (
	"context"
	"fmt"
	"go/token"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/tools/go/analysis"
)

// A snapshot holds the state of one load.
type snapshot struct {
	cfg     Config
	kind    string // the type of what is collected
	collect func(map[*analysis.Analyzer]any) ([]byte, error)
	cache   *cache    // nil if there is none
	last    *snapshot // the latest one that has a graph; nil once this one has
	*files

	graph  *graph
	fset   *token.FileSet
	owners sync.Map // *types.Package to *node

	// A shortcut may turn out not to do. Then there is another round without it.
	retry       atomic.Bool
	noShortcuts bool
	// bundleEnd is, if frozen packages have their types from bundles, where their positions end.
	bundleEnd int

	finished chan struct{}
	err      error

	callbackMu sync.Mutex
	closed     bool
}

func newSnapshot(cfg Config, last *snapshot, overlay Overlay, kind string, collect func(map[*analysis.Analyzer]any) ([]byte, error)) *snapshot {
	return &snapshot{
		cfg: cfg, kind: kind, collect: collect, cache: openCache(cfg.CacheDir), last: last,
		files: newFiles(overlay), finished: make(chan struct{}),
	}
}

// take does all the work of a load.
func (s *snapshot) take(ctx context.Context) {
	defer close(s.finished)
	if s.last != nil {
		if <-s.last.finished; s.last.fset == nil {
			s.last = s.last.last
		}
	}
	if s.last != nil && s.cfg.Live {
		s.recalled = s.last.settledFiles()
	}
	s.err = protect(func() error { return s.run(ctx) })
}

func (s *snapshot) run(ctx context.Context) error {
	start := time.Now()
	lap := func() time.Duration {
		last := start
		start = time.Now()
		return start.Sub(last).Round(time.Millisecond)
	}

	keyed := s.cache != nil || s.cfg.Live
	if keyed {
		go Program() //nolint:errcheck // its result is kept
	}
	queries, err := s.listAll(ctx)
	if err != nil {
		return err
	}
	if s.graph, err = newGraph(queries); err != nil {
		return err
	}
	s.logf("listed %d packages in %v", len(s.graph.nodes), lap())

	if keyed {
		s.computeKeys(ctx)
		s.graph.freeze()
		s.logf("hashed their files in %v; the cache is %s", lap(), s.cfg.CacheDir)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for {
		total := s.execute(ctx, s.plan())
		s.last = nil
		s.logf("checked %d packages from source in %v", total, lap())
		if !s.retry.Swap(false) || ctx.Err() != nil {
			break
		}
		s.noShortcuts = true
	}
	s.cache.trim()
	return ctx.Err()
}

// execute carries out the plan, and returns how many packages it checked.
func (s *snapshot) execute(ctx context.Context, save []*bundle) (total int) {
	for _, n := range s.graph.nodes {
		if n.action != skip {
			total++
		}
	}
	var (
		wg    sync.WaitGroup
		slots = make(chan struct{}, runtime.GOMAXPROCS(0))
		done  int
	)
	for _, n := range s.graph.nodes {
		wg.Go(func() {
			defer close(n.done)
			for _, dep := range n.deps {
				<-dep.done
				n.blocked = n.blocked || dep.blocked || dep.broken
				n.tainted = n.tainted || dep.tainted
				n.unsaved = n.unsaved || dep.unsaved
			}
			if n.action == skip {
				return
			}
			slots <- struct{}{}
			defer func() { <-slots }()
			s.process(ctx, n)
			s.callback(func() {
				if done++; s.cfg.Progress != nil {
					s.cfg.Progress(done, total)
				}
			})
		})
	}
	wg.Go(func() {
		for _, b := range save { // one at a time, since each takes much memory
			s.saveBundle(ctx, b)
		}
	})
	wg.Wait()
	return total
}

// callback calls f, which calls the client, unless Load has returned.
func (s *snapshot) callback(f func()) {
	s.callbackMu.Lock()
	defer s.callbackMu.Unlock()
	if !s.closed {
		f()
	}
}

func (s *snapshot) logf(format string, args ...any) {
	if s.cfg.Logf != nil {
		s.callback(func() { s.cfg.Logf(format, args...) })
	}
}

// close cuts off whatever is still running from the client and the disk.
func (s *snapshot) close() {
	s.callback(func() { s.closed = true })
	s.cache.close()
}

// parallel calls f for each item, on all processors, until ctx is cancelled.
func parallel[T any](ctx context.Context, items []T, f func(T)) {
	var (
		wg   sync.WaitGroup
		next atomic.Int64
	)
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			for ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= len(items) {
					return
				}
				f(items[i])
			}
		})
	}
	wg.Wait()
}

// protect turns a panic in f into an error.
func protect(f func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("internal error: %s", oneLine(fmt.Sprint(p)))
		}
	}()
	return f()
}
