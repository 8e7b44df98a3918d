package conduct

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Reader reads the functions of one package. It is not safe for concurrent use.
type Reader struct {
	*plan.Package
	// Story returns what is known of a function, never nil.
	Story func(trace.Callee) *Story

	kinds    map[types.Type]string
	writes   map[ssa.Value][]ssa.Instruction
	cleanUps map[ssa.Instruction]bool
}

// NewReader returns a Reader that takes the stories of callees from story.
func NewReader(pkg *plan.Package, story func(trace.Callee) *Story) *Reader {
	return &Reader{
		Package: pkg, Story: story, kinds: make(map[types.Type]string),
		writes: make(map[ssa.Value][]ssa.Instruction), cleanUps: make(map[ssa.Instruction]bool),
	}
}

func (r *Reader) kindOf(t types.Type) string {
	kind, ok := r.kinds[t]
	if !ok {
		kind = model.KindOf(t)
		r.kinds[t] = kind
	}
	return kind
}

func (r *Reader) position(pos token.Pos) finding.Position { return finding.PositionOf(r.Fset, pos) }

// A function is the state of reading one.
type function struct {
	*Reader
	check.Endings
	fn    *ssa.Function
	out   Story
	steps [][]step // by block

	meanings map[test][]Sign
	clocks   map[ssa.Value]bool
	phases   map[*ssa.BasicBlock]phase
	missing  map[*ssa.Return][]Sign // the returns for an object that is not found
	working  map[Input]map[*ssa.BasicBlock]bool
}

// A step is an instruction that does something, with the notes that it would have in any context.
type step struct {
	ssa.Instruction
	notes    []Note
	accesses []effect.Access
	works    bool  // it changes an object, or calls another system
	sets     Input // the object whose status it changes in memory
}

func (s step) note(act Act) (Note, bool) {
	if i := slices.IndexFunc(s.notes, func(n Note) bool { return n.Act == act }); i >= 0 {
		return s.notes[i], true
	}
	return Note{}, false
}

func (s step) has(act Act) bool {
	_, ok := s.note(act)
	return ok
}

// Read returns the story of fn, whose callees must have theirs.
func (r *Reader) Read(fn *ssa.Function, endings check.Endings) Story {
	defer clear(r.writes)
	f := &function{
		Reader: r, Endings: endings, fn: fn, steps: make([][]step, len(fn.Blocks)),
		meanings: make(map[test][]Sign), phases: make(map[*ssa.BasicBlock]phase),
		working: make(map[Input]map[*ssa.BasicBlock]bool), clocks: make(map[ssa.Value]bool), missing: make(map[*ssa.Return][]Sign),
	}
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			if s := f.step(instr); len(s.notes)+len(s.accesses) > 0 || s.works {
				f.steps[block.Index] = append(f.steps[block.Index], s)
			}
		}
	}
	if all := slices.Concat(f.steps...); len(all) > 0 {
		releases := slices.DeleteFunc(slices.Clone(all), func(s step) bool { return !s.has(Releases) })
		f.readFailures(all, releases)
		f.readCleanUps(all, releases)
		f.readWaits()
		f.readStamps(all)
		f.readLoops()
		f.readOneOffs(all)
		f.readUpkeep(all)
		for _, s := range all {
			f.adopt(s)
		}
	}
	f.readResults()
	f.readEnd()
	return f.out
}

// adopt keeps those notes of s that need no more than its place to be judged.
func (f *function) adopt(s step) {
	for _, n := range s.notes {
		switch {
		case n.Act == Copies && isUnder(s.Block(), test.findsFailedPhase): // a record of what went wrong
		case n.Act == AwaitsOwnWrite && f.worksOnAfter(s):
		case n.Act.endsQuietly():
			if f.isQuiet(s.Block(), s.Instruction) {
				f.out.add(n)
			}
		case n.Act.isPossibility(), n.Act == Edits, n.Act == Holds, n.Act == GivesUp && s.Block() == f.fn.Blocks[0]:
			f.out.add(n)
		}
	}
}

// worksOnAfter reports whether s returns only an error, so that it cannot stop the work that follows it.
func (f *function) worksOnAfter(s step) bool {
	call, ok := s.Instruction.(*ssa.Call)
	return ok && model.IsError(call.Type()) && slices.ContainsFunc(s.Block().Succs, func(next *ssa.BasicBlock) bool { return f.leadingToWork(Input{})[next] })
}

// isQuiet reports whether a pass that gets to block may end with nothing queued, and never
// with a requeue but that of call. Any other result may be a way to ask for one.
func (f *function) isQuiet(block *ssa.BasicBlock, call ssa.Instruction) bool {
	shape := f.Shape(f.fn.Signature)
	for i, l := range shape.Results {
		if !l.IsError() && !model.IsResult(shape.Sig.Results().At(i).Type()) && (i != shape.Result || !shape.HasCarrier()) {
			return false
		}
	}
	return f.EndsQuietly(block, call) && f.phaseOf(block) != deleting && f.Effects.Callee(trace.CalleeOf(f.fn)).Queue == 0
}

func (f *function) step(instr ssa.Instruction) step {
	s := step{Instruction: instr}
	switch instr := instr.(type) {
	case *ssa.Store:
		f.store(&s, instr)
	case *ssa.MapUpdate:
		if field := trace.Field(trace.Loaded(instr.Map)); field != nil && (field.Name() == "Labels" || field.Name() == "Annotations") {
			f.edit(&s, f.partOf(trace.Loaded(instr.Map)), field.Name(), instr.Value)
		}
	case *ssa.Call, *ssa.Defer:
		f.call(&s, instr.(ssa.CallInstruction))
	}
	for i := range s.notes {
		s.notes[i].At = cmp.Or(s.notes[i].At, f.position(instr.Pos()))
	}
	return s
}

// partOf returns the object that v is, or is a field of, or else the zero Input.
func (f *function) partOf(v ssa.Value) Input {
	for v = trace.Unbox(v); f.kindOf(v.Type()) == "" && trace.Field(v) != nil; {
		v = v.(*ssa.FieldAddr).X
	}
	if _, loose := v.(*ssa.Alloc); loose && f.kindOf(v.Type()) == "" {
		return Input{} // such as an ObjectMeta that is not yet in an object
	}
	return only(f.inputs(v))
}

func (f *function) store(s *step, store *ssa.Store) {
	field := trace.Field(store.Addr)
	if field == nil {
		return
	}
	switch name := field.Name(); name {
	case "Finalizers", "OwnerReferences", "ObjectMeta":
		f.edit(s, f.partOf(store.Addr), name, store.Val)
		return
	}
	if isFailedPhase(store.Val) {
		s.notes = append(s.notes, Note{Act: GivesUp})
	}
	if !isInStatus(store.Addr) {
		return
	}
	target := f.partOf(store.Addr)
	s.works, s.sets = true, target
	if f.isClock(store.Val) {
		s.notes = append(s.notes, Note{Act: Stamps, Object: target, By: field.Name()})
	}
	for _, in := range f.inputs(store.Val) {
		if in.Field == "Status" && in.Kind != "" && target.Kind != "" && in.Kind != target.Kind {
			s.notes = append(s.notes, Note{Act: Copies, Object: in.whole(), Other: target, Change: model.StatusChanged, By: in.Leaf})
		}
	}
}

func isInStatus(addr ssa.Value) bool {
	for ; trace.Field(addr) != nil; addr = addr.(*ssa.FieldAddr).X {
		if trace.Field(addr).Name() == "Status" && model.ObjectName(addr.(*ssa.FieldAddr).X.Type()) != "" {
			return true
		}
	}
	return false
}

// edit notes that a field of the metadata of object gets v.
func (f *function) edit(s *step, object Input, field string, v ssa.Value) {
	switch field {
	case "OwnerReferences", "ObjectMeta":
		var fields []string
		if field == "ObjectMeta" {
			fields = []string{"OwnerReferences"}
		}
		for _, ref := range f.inputs(v, fields...) {
			if ref.mayRefer() && object != (Input{}) {
				s.notes = append(s.notes, Note{Act: Owns, Object: object, Other: ref})
			}
		}
	case "Finalizers":
		if made, ok := trace.Latest(v).(*ssa.Call); !ok || !trace.IsBuiltin(&made.Call, "append") || !trace.IsVarargs(made.Call.Args[1]) {
			if _, literal := trace.Literal(v); !literal {
				s.notes = append(s.notes, Note{Act: Releases, Object: object})
				return
			}
		}
		fallthrough
	case "Labels", "Annotations":
		change, _ := model.ChangeOf(field)
		s.notes = append(s.notes, Note{Act: Edits, Object: object, Change: change})
	}
}

// mayRefer reports whether in is an owner reference, or a parameter that may hold one.
func (in Input) mayRefer() bool {
	return in.Class == OwnerRef || in.Class == ControllerRef || in.Class == Data && in.Param > 0
}
