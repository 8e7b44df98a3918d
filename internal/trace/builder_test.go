package trace_test

import (
	"fmt"
	"go/constant"
	"maps"
	"slices"
	"testing"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/ssatest"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

func build(t *testing.T, src string) *ssa.Function {
	return ssatest.Build(t, "-- p --\npackage p\nfunc probe[T any](T) {}\nvar cond func() bool\n"+src).Func("f")
}

func TestCellsAreNotKnownByName(t *testing.T) {
	fn := build(t, `
		type T struct{ n int }
		func f(complit T, x any) (rangeindex int) {
			for range make([]int, 1) { probe(T{1}) }
			switch complit := x.(type) { case T: probe(complit) }
			func(new int) { var complit T; probe(complit); probe(&new) }(0)
			return
		}`)
	var names []string
	literals, indices := 0, 0
	trace.Instructions(fn, func(instr ssa.Instruction) {
		cell, ok := instr.(*ssa.Alloc)
		switch {
		case !ok:
		case trace.IsCompositeLiteral(cell):
			literals++
		case trace.IsRangeIndex(cell):
			indices++
		case trace.VariableName(cell) != "":
			names = append(names, trace.VariableName(cell))
		}
	})
	slices.Sort(names)
	if want := []string{"complit", "complit", "complit", "new", "rangeindex", "x"}; !slices.Equal(names, want) || literals != 1 || indices != 1 {
		t.Errorf("got the variables %v, %d literals and %d range indices; want %v and one of each", names, literals, indices, want)
	}
}

func TestLiterals(t *testing.T) {
	fn := build(t, `
		func probeAll(...int) {}
		func f() {
			probeAll(1, 2, 3)
			probe([]int{1, 2})
			probe(make([]int, 2))
			var varargs [2]int
			varargs[0] = 1
			probe(varargs[:])
		}`)
	var got []string
	for _, v := range ssatest.Probes(fn) {
		sources, _ := trace.Sources(v)
		v = sources[0]
		stores, literal := trace.Literal(v)
		got = append(got, fmt.Sprint(len(stores), literal, trace.IsVarargs(v)))
		for _, store := range stores {
			if trace.Fills(store) != v {
				t.Errorf("%v is not said to fill %v", store, v)
			}
		}
	}
	if want := []string{"3 true true", "2 true false", "0 false false", "0 false false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBlocks(t *testing.T) {
	fn := build(t, `
		func mark(string) bool { return cond() }
		func f(each func(func() bool)) {
			if mark("start") || mark("or") { mark("then") }
			if mark("after") && mark("and") { return } else { mark("else") }
			switch { case cond(), cond(): mark("case") }
			mark("end")
			for range each {}
		}`)
	got := make(map[string]string)
	trace.Instructions(fn, func(instr ssa.Instruction) {
		if call, ok := instr.(*ssa.Call); ok && call.Call.Value.Name() == "mark" {
			b := call.Block()
			got[constant.StringVal(call.Call.Args[0].(*ssa.Const).Value)] = fmt.Sprint(trace.IsArm(b), trace.ContinuesCondition(b), trace.FollowsIf(b))
		}
	})
	const arm, condition, plain = "true false false", "true true false", "false false false"
	want := map[string]string{
		"start": plain, "or": condition, "then": arm, "after": "false false true", "and": condition, "else": arm, "case": arm, "end": plain,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if trace.IsLoopBody(fn) || !trace.IsLoopBody(fn.AnonFuncs[0]) {
		t.Error("the body of the last loop is not told from its function")
	}
}

func TestRanksPutALoopBeforeWhatFollows(t *testing.T) {
	fn := build(t, `func f() { probe(0); for cond() { if cond() { probe(1) } else { probe(2) }; probe(3) }; probe(4) }`)
	ranks := trace.Ranks(fn)
	var calls []*ssa.Call
	trace.Instructions(fn, func(instr ssa.Instruction) {
		if call, ok := instr.(*ssa.Call); ok && len(call.Call.Args) == 1 {
			calls = append(calls, call)
		}
	})
	slices.SortFunc(calls, func(a, b *ssa.Call) int { return ranks[a.Block().Index] - ranks[b.Block().Index] })
	if len(calls) != 5 || !slices.IsSortedFunc(calls, func(a, b *ssa.Call) int { return int(a.Pos() - b.Pos()) }) {
		t.Errorf("by rank, the calls are %v", calls)
	}
}
