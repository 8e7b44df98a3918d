package load

import (
	"bytes"
	"encoding/gob"
	"slices"
	"sync"
)

// An action says what is to be done with a node's source.
type action uint8

const (
	skip    action = iota // nothing: its types are in a bundle, or not needed
	declare               // an importer needs its types
	examine               // its output is needed and not in the cache
)

// plan takes what it can from the cache and decides each node's action.
// It returns the bundles that should be saved once their packages are checked.
func (l *loader) plan() (save []*bundle) {
	g := l.graph
	g.markCgo()
	l.owners.Clear()
	for _, n := range g.nodes {
		n.state = state{done: make(chan struct{})}
		n.facts = sync.OnceValues(func() (factSet, error) { return decodeFacts(n.output.Facts, l.cfg.Analyzers) })
		if n.listErr != nil || n.needsBodies() && !l.restore(n) {
			n.action = examine
		}
	}
	g.declareImports()

	l.bundled = false
	bundles := l.findBundles()
	if !l.noBundles && l.readBundles(bundles) {
		l.bundled = true
		return nil
	}
	for _, b := range bundles {
		if !b.covers(b.all) || slices.ContainsFunc(g.nodes, func(n *node) bool { return n.realCgo }) {
			save = append(save, b)
			for _, n := range b.all {
				n.action = max(n.action, declare)
			}
		}
	}
	g.declareImports()
	return save
}

// declareImports sees to it that what is checked from source has its imports' types.
func (g *graph) declareImports() {
	for _, n := range slices.Backward(g.nodes) {
		if n.action != skip {
			for _, dep := range n.deps {
				dep.action = max(dep.action, declare)
			}
		}
	}
}

// restore sets n's output from the cache.
func (l *loader) restore(n *node) bool {
	return n.sums != nil && l.get(l.outputKey(n), &n.output)
}

// store saves n's output. Errors are never saved: their cause
// may lie outside the key, like a missing C compiler.
func (l *loader) store(n *node) {
	if n.sums != nil && !n.tainted {
		l.put(l.outputKey(n), n.output)
	}
}

func (l *loader) get(key digest, ptr any) bool {
	data := l.cache.get(key)
	return data != nil && gob.NewDecoder(bytes.NewReader(data)).Decode(ptr) == nil
}

func (l *loader) put(key digest, value any) {
	var buf bytes.Buffer
	if gob.NewEncoder(&buf).Encode(value) == nil {
		l.cache.put(key, buf.Bytes())
	}
}
