package load

import (
	"bytes"
	"encoding/gob"
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/gcexportdata"
)

// An action says where a node's types come from.
type action uint8

const (
	skip       action = iota // nowhere, or as far as other packages' export data mentions them
	fromExport               // export data in the cache
	fromSource
)

// plan decides each node's action, takes from the cache what it can, and
// returns how many nodes must be checked from source.
func (l *loader) plan() (total int) {
	l.graph.markCgo()
	l.owners.Clear()
	for _, n := range l.graph.nodes {
		n.state = state{done: make(chan struct{})}
		n.facts = sync.OnceValues(func() (factSet, error) { return decodeFacts(n.output.Facts, l.cfg.Analyzers) })
	}
	// Importers come first, for it is they that need a package's types.
	needed := make(map[*node]bool)
	for _, n := range slices.Backward(l.graph.nodes) {
		switch {
		case n.listErr != nil, n.needsBodies() && !l.restore(n):
			n.action = fromSource
		case needed[n]:
			n.action = fromSource
			if n.export = l.lookup(n, n.key); n.export != nil {
				n.action = fromExport
			}
		}
		if n.action == fromSource {
			total++
			n.output = output{}
		} else if n.path == "unsafe" {
			n.types = types.Unsafe
		} else {
			// Export data fills in this one package, whichever mentions it first.
			l.setTypes(n, types.NewPackage(n.path, n.Name))
		}
		for _, dep := range n.deps {
			needed[dep] = needed[dep] || n.action == fromSource
			// Export data describes all that a package's API mentions,
			// so after an edit that of the direct imports is enough.
			dep.saveExport = dep.saveExport || n.root || n.editable()
		}
	}
	return total
}

// lookup returns the cache entry of n that has the given key, or nil.
func (l *loader) lookup(n *node, key digest) []byte {
	if n.sums == nil || l.final || n.path == "unsafe" {
		return nil
	}
	return l.cache.get(key)
}

// restore sets n's output from the cache.
func (l *loader) restore(n *node) bool {
	data := l.lookup(n, l.outputKey(n))
	return data != nil && gob.NewDecoder(bytes.NewReader(data)).Decode(&n.output) == nil
}

// store saves what later runs can use of n. Errors are never saved:
// their cause may lie outside the key, like a missing C compiler.
func (l *loader) store(n *node) {
	if n.sums == nil || n.tainted || n.path == "unsafe" {
		return
	}
	if n.needsBodies() {
		var buf bytes.Buffer
		if gob.NewEncoder(&buf).Encode(n.output) == nil {
			l.cache.put(l.outputKey(n), buf.Bytes())
		}
	}
	if n.saveExport {
		var buf bytes.Buffer
		if protect(func() error { return gcexportdata.Write(&buf, l.fset, n.types) }) == nil {
			l.cache.put(n.key, buf.Bytes())
		}
	}
}

// readExport completes n.types from export data. Every dependency that comes
// from source is done by now, so the data resolves to its objects, not copies.
func (l *loader) readExport(n *node) {
	if n.blocked {
		return
	}
	packages := make(map[string]*types.Package)
	for _, dep := range n.closure() {
		packages[dep.path] = dep.types
	}
	l.typesMu.Lock()
	defer l.typesMu.Unlock()
	err := protect(func() error {
		_, err := gcexportdata.Read(bytes.NewReader(n.export), l.fset, packages, n.path)
		return err
	})
	n.export = nil
	if err != nil {
		l.logf("ignoring the cache: %v", err)
		n.broken, n.tainted = true, true
		l.retry.Store(true)
	}
}
