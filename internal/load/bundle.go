package load

import (
	"context"
	"crypto/sha256"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"slices"
)

// A bundle is the cache entry that makes a run after an edit fast: the types
// of all the frozen packages that one module's own code imports.
//
// They are saved together because export data repeats all that a package's API
// mentions, which for most packages of an operator is the whole of client-go.
// One entry for each took thirty times as long to write.
type bundle struct {
	slot   digest  // its key, which outlasts changes to the set of imports
	all    []*node // what it should hold
	wanted []*node // what this round needs of that
	stored bundleEntry
}

type bundleEntry struct {
	Keys []digest // of the packages in Data
	Data []byte
}

// freeze marks the nodes that no edit of the user's own code can change.
func (g *graph) freeze() {
	for _, n := range g.nodes {
		n.frozen = n.sums != nil && !n.root && !n.editable() &&
			!slices.ContainsFunc(n.deps, func(dep *node) bool { return !dep.frozen })
	}
}

// findBundles returns the bundles that the plan has a use for, with what the cache has of them.
func (s *snapshot) findBundles() []*bundle {
	var bundles []*bundle
	for _, q := range s.graph.queries {
		b := new(bundle)
		for _, n := range closure(q.roots...) {
			for _, dep := range n.deps {
				if n.frozen || !dep.frozen {
					continue
				}
				b.all = append(b.all, dep)
				if n.action != skip && dep.types == nil {
					b.wanted = append(b.wanted, dep)
				}
			}
		}
		if len(b.wanted) == 0 {
			continue
		}
		b.all, b.wanted = uniq(b.all), uniq(b.wanted)
		if s.cfg.Live {
			b.wanted = b.all // for the edits to come
		}
		// With go.mod in the key, each branch of a repository keeps its bundle.
		goMod, _ := os.ReadFile(filepath.Join(q.dir, "go.mod"))
		sum, _ := Program()
		b.slot = sha256.Sum256(fmt.Appendf(nil, "bundle %x %q %q %q %v", sum, q.dir, goMod, q.env, q.build))
		s.get(b.slot, &b.stored)
		bundles = append(bundles, b)
	}
	return bundles
}

func (b *bundle) covers(nodes []*node) bool {
	return !slices.ContainsFunc(nodes, func(n *node) bool { return !slices.Contains(b.stored.Keys, n.key) })
}

// readBundles takes the types of all frozen packages from the bundles, or else
// of none. So source may import export data but never the reverse, and no type
// can come to exist twice.
func (s *snapshot) readBundles(bundles []*bundle) bool {
	if len(bundles) == 0 ||
		slices.ContainsFunc(bundles, func(b *bundle) bool { return !b.covers(b.wanted) }) ||
		slices.ContainsFunc(s.graph.nodes, func(n *node) bool { return n.frozen && n.action == examine }) {
		return false
	}
	packages := make(map[*node]*types.Package)
	for _, n := range s.graph.nodes {
		if n.path == "unsafe" {
			packages[n] = types.Unsafe
		} else if n.frozen {
			var imports []*types.Package
			for _, dep := range n.deps {
				imports = append(imports, packages[dep])
			}
			packages[n] = types.NewPackage(n.path, n.Name)
			packages[n].SetImports(imports)
		}
	}
	for _, b := range bundles {
		// The entry may hold more, even in other versions. That goes to packages nobody sees.
		byPath := make(map[string]*types.Package)
		for _, n := range closure(b.wanted...) {
			byPath[n.path] = packages[n]
		}
		var wanted []string
		for _, n := range b.wanted {
			wanted = append(wanted, n.path)
		}
		if err := protect(func() error { return importAll(s.fset, b.stored.Data, byPath, wanted) }); err != nil {
			s.logf("ignoring cached types: %v", err)
			b.stored = bundleEntry{}
			return false
		}
	}
	for n, pkg := range packages {
		if n.frozen {
			n.action = skip
			s.setTypes(n, pkg, nil)
		}
	}
	return true
}

// saveBundle waits for the packages of b to be checked, then writes it.
func (s *snapshot) saveBundle(ctx context.Context, b *bundle) {
	var (
		entry    bundleEntry
		packages []*types.Package
	)
	for _, n := range b.all {
		<-n.done
		if n.types != nil && !n.tainted {
			entry.Keys = append(entry.Keys, n.key)
			packages = append(packages, n.types)
		}
	}
	if ctx.Err() != nil || s.cache == nil {
		return
	}
	err := protect(func() (err error) {
		entry.Data, err = exportAll(s.fset, packages)
		return err
	})
	if err != nil {
		s.logf("not caching types: %v", err)
		return
	}
	s.put(b.slot, entry)
}
