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

// A loader holds the state of one run.
type loader struct {
	cfg     Config
	collect func(map[*analysis.Analyzer]any) ([]byte, error)
	cache   *cache // nil if there is none
	graph   *graph
	fset    *token.FileSet
	owners  sync.Map // *types.Package to *node

	program digest // of the running binary

	// A shortcut may turn out not to do. Then there is another round without it.
	retry     atomic.Bool
	bundled   bool // this round takes types from bundles
	noBundles bool

	callbackMu sync.Mutex
	closed     bool
}

func newLoader(cfg Config, collect func(map[*analysis.Analyzer]any) ([]byte, error)) *loader {
	return &loader{cfg: cfg, collect: collect, cache: openCache(cfg.CacheDir), fset: token.NewFileSet()}
}

func (l *loader) run(ctx context.Context) error {
	start := time.Now()
	lap := func() time.Duration {
		last := start
		start = time.Now()
		return start.Sub(last).Round(time.Millisecond)
	}

	queries, err := makeQueries(l.cfg.Dir, l.cfg.Patterns)
	if err != nil {
		return err
	}
	parallel(ctx, queries, func(q *query) {
		q.err = protect(func() error { return l.list(ctx, q) })
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if l.graph, err = newGraph(queries); err != nil {
		return err
	}
	l.logf("listed %d packages in %v", len(l.graph.nodes), lap())

	if l.cache != nil {
		l.computeKeys(ctx)
		l.graph.freeze()
		l.logf("hashed their files in %v; the cache is %s", lap(), l.cfg.CacheDir)
	}
	for {
		total := l.execute(ctx, l.plan())
		l.logf("checked %d packages from source in %v", total, lap())
		if !l.retry.Swap(false) || ctx.Err() != nil {
			break
		}
		l.noBundles = true
	}
	l.cache.trim()
	return ctx.Err()
}

// execute carries out the plan, and returns how many packages it checked.
func (l *loader) execute(ctx context.Context, save []*bundle) (total int) {
	for _, n := range l.graph.nodes {
		if n.action != skip {
			total++
		}
	}
	var (
		wg    sync.WaitGroup
		slots = make(chan struct{}, runtime.GOMAXPROCS(0))
		done  int
	)
	for _, n := range l.graph.nodes {
		wg.Go(func() {
			defer close(n.done)
			for _, dep := range n.deps {
				<-dep.done
				n.blocked = n.blocked || dep.blocked || dep.broken
				n.tainted = n.tainted || dep.tainted
			}
			if n.action == skip {
				return
			}
			slots <- struct{}{}
			defer func() { <-slots }()
			l.process(ctx, n)
			l.callback(func() {
				if done++; l.cfg.Progress != nil {
					l.cfg.Progress(done, total)
				}
			})
		})
	}
	for _, b := range save {
		wg.Go(func() { l.saveBundle(ctx, b) })
	}
	wg.Wait()
	return total
}

// callback calls f, which calls the client, unless Run has returned.
func (l *loader) callback(f func()) {
	l.callbackMu.Lock()
	defer l.callbackMu.Unlock()
	if !l.closed {
		f()
	}
}

func (l *loader) logf(format string, args ...any) {
	if l.cfg.Logf != nil {
		l.callback(func() { l.cfg.Logf(format, args...) })
	}
}

// close cuts off whatever is still running from the client and the disk.
func (l *loader) close() {
	l.callback(func() { l.closed = true })
	l.cache.close()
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
