package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"go/token"
	"slices"
)

// An action says what is to be done with a node's source.
type action uint8

const (
	skip    action = iota // nothing: its types are inherited, in a bundle, or not needed
	declare               // an importer needs its types
	examine               // its output is needed and not in the cache
)

// plan takes what it can from the last snapshot and the cache, and decides each node's action.
// It returns the bundles that should be saved once their packages are checked.
func (s *snapshot) plan() (save []*bundle) {
	g, ancestors := s.graph, s.ancestors()
	g.markCgo()
	s.owners.Clear()
	s.fset, s.bundleEnd = token.NewFileSet(), 0
	parallel(context.Background(), g.nodes, func(n *node) {
		n.state = state{done: make(chan struct{})}
		n.unsaved = s.cfg.Live && slices.ContainsFunc(n.goFiles(), func(name string) bool { return s.overlay[name] != nil })
		if n.listErr != nil || n.needsBodies() && !s.restore(n, ancestors[n]) {
			n.action = examine
		}
	})
	inherited := s.inheritTypes(ancestors)
	g.declareImports()

	bundles := s.findBundles()
	if !inherited && !s.noShortcuts && s.readBundles(bundles) {
		s.bundleEnd = s.fset.Base()
		return nil
	}
	for _, b := range bundles {
		if !b.covers(b.all) || slices.ContainsFunc(g.nodes, func(n *node) bool { return n.realCgo }) {
			save = append(save, b)
			for _, n := range b.all {
				n.needTypes()
			}
		}
	}
	g.declareImports()
	return save
}

func (n *node) needTypes() {
	if n.types == nil {
		n.action = max(n.action, declare)
	}
}

// declareImports sees to it that what is checked from source has its imports' types.
func (g *graph) declareImports() {
	for _, n := range slices.Backward(g.nodes) {
		if n.action != skip {
			for _, dep := range n.deps {
				dep.needTypes()
			}
		}
	}
}

// restore sets n's output from its ancestor, if any, or from the cache.
func (s *snapshot) restore(n, ancestor *node) bool {
	if n.sums == nil {
		return false
	}
	n.outputKey = s.outputKey(n)
	if ancestor != nil && ancestor.outputKey == n.outputKey {
		n.output = ancestor.output
		return true
	}
	out := new(output)
	if !s.get(n.outputKey, out) {
		return false
	}
	if out.Value != nil {
		n.output = out
	}
	return true
}

// store saves n's output. Errors are never saved: their cause
// may lie outside the key, like a missing C compiler.
func (s *snapshot) store(n *node) {
	if n.sums != nil && !n.tainted && !n.unsaved {
		s.put(n.outputKey, cmp.Or(n.output, new(output)))
	}
}

func (s *snapshot) get(key digest, ptr any) bool {
	if s.cache == nil {
		return false
	}
	data := s.cache.get(key)
	return data != nil && gob.NewDecoder(bytes.NewReader(data)).Decode(ptr) == nil
}

func (s *snapshot) put(key digest, value any) {
	var buf bytes.Buffer
	if s.cache != nil && gob.NewEncoder(&buf).Encode(value) == nil {
		s.cache.put(key, buf.Bytes())
	}
}
