package trace_test

import (
	"fmt"
	"slices"
	"testing"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/ssatest"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

func TestPaths(t *testing.T) {
	fn := build(t, `
		type spec struct{ paused bool; labels map[string]string; items []spec }
		type app struct{ spec spec }
		func f(a *app) {
			probe(a.spec.paused)
			probe(len(a.spec.labels))
			probe(a.spec.labels["a/b"])
			probe(a.spec.items[0].paused)
			probe(cond())
			func() { probe(&a.spec) }()
		}`)
	var paths []trace.Path
	var got []string
	for _, v := range ssatest.Probes(fn) {
		path, _ := trace.PathOf(v)
		paths, got = append(paths, path), append(got, path.Steps)
	}
	want := []string{"*/spec/paused/*/", "*/spec/labels/*/len()/", "*/spec/labels/*/[%22a%2Fb%22]/", "*/spec/items/*/[]/paused/*/", "", "*/spec/"}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	paused, spec := paths[0], paths[5]
	if !spec.Changes(paused) || paused.Changes(paused) || paused.Changes(spec) || paths[1].Changes(paused) {
		t.Errorf("a write through %v, and no other, must change %v", spec, paused)
	}
}

func TestAliases(t *testing.T) {
	fn := build(t, `
		type node struct{ next *node; n int }
		func f(head *node) {
			at := head.next
			for cond() { at = at.next }
			probe(&at.n)
		}`)
	path, _ := trace.PathOf(ssatest.Probes(fn)[0])
	if all := make(trace.Aliases).Of(path); !slices.Contains(all, trace.Path{Root: fn.Params[0], Steps: "next/*/n/"}) {
		t.Errorf("the aliases %v do not lead back to the parameter", all)
	}
}

func TestSources(t *testing.T) {
	fn := build(t, `
		func leak(*int) {}
		func f() {
			n := 1
			if cond() { n = 2 }
			probe(n)
			for _, row := range []struct{ a, b int }{{3, 4}, {5, 6}} { probe(row.b) }
			m := 7
			leak(&m)
			probe(m)
		}`)
	var got []string
	for _, v := range ssatest.Probes(fn) {
		sources, complete := trace.Sources(v)
		got = append(got, fmt.Sprint(sources, complete))
	}
	if want := []string{"[1:int 2:int] true", "[4:int 6:int] true", "[7:int] false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFlow(t *testing.T) {
	fn := build(t, `
		func source() int { return 0 }
		func f() { a := source(); b := a; var c any = b; func() { probe(c) }(); probe(0) }`)
	var uses []ssa.Instruction
	trace.Instructions(fn, func(instr ssa.Instruction) {
		if call, ok := instr.(*ssa.Call); ok && call.Call.Value.Name() == "source" {
			trace.Flow(call, func(use ssa.Instruction, _ ssa.Value) { uses = append(uses, use) })
		}
	})
	if len(uses) != 1 || uses[0].Parent() != fn.AnonFuncs[0] {
		t.Errorf("got the uses %v, want the call in the closure", uses)
	}
}
