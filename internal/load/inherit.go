package load

import (
	"go/token"
	"slices"
)

// ancestors returns, for each node, the node of the last snapshot that has the same content and imports.
func (s *snapshot) ancestors() map[*node]*node {
	if s.last == nil || s.noShortcuts {
		return nil
	}
	byKey := make(map[digest]*node)
	wantsCgo := make(map[string]bool)
	for _, old := range s.last.graph.nodes {
		if wantsCgo[old.path] = old.wantsCgo; old.sums != nil && !old.tainted {
			byKey[old.key] = old
		}
	}
	ancestors := make(map[*node]*node)
	for _, n := range s.graph.nodes {
		if n.wantsCgo = wantsCgo[n.path]; n.sums != nil {
			ancestors[n] = byKey[n.key]
		}
	}
	return ancestors
}

// inheritTypes gives nodes the types of their ancestors, and reports whether any has them.
func (s *snapshot) inheritTypes(ancestors map[*node]*node) bool {
	heirs := make(map[*node]bool)
	for _, n := range s.graph.nodes {
		if old := ancestors[n]; old != nil && old.types != nil && n.action == skip && old.realCgo == n.realCgo &&
			!slices.ContainsFunc(n.deps, func(dep *node) bool { return !heirs[dep] }) {
			heirs[n] = true
		}
	}
	if len(heirs) == 0 {
		return false
	}
	// Types from a bundle are whole only in the packages that were imported when it was read.
	for _, n := range s.graph.nodes {
		if s.last.bundleEnd > 0 && !heirs[n] && (n.frozen ||
			slices.ContainsFunc(n.deps, func(dep *node) bool { return heirs[dep] && !ancestors[dep].types.Complete() })) {
			return false
		}
	}

	s.bundleEnd = s.last.bundleEnd
	var files []*token.File
	for file := range s.last.fset.Iterate {
		if file.Base() < s.bundleEnd {
			files = append(files, file)
		}
	}
	for n := range heirs {
		s.setTypes(n, ancestors[n].types, ancestors[n].files)
		files = append(files, n.files...)
	}
	s.fset.AddExistingFiles(files...)
	return true
}
