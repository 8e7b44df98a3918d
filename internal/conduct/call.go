package conduct

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

func (f *function) call(s *step, instr ssa.CallInstruction) {
	call := instr.Common()
	api := f.Effects.Known.API(call)
	if _, builtin := call.Value.(*ssa.Builtin); builtin || api.Role != model.Unknown && !api.Role.CallsAPI() {
		return
	}
	accesses := f.Effects.Call(instr).Accesses
	s.accesses = slices.DeleteFunc(accesses, func(a effect.Access) bool { return model.IsEvent(a.Name) })
	s.works = slices.ContainsFunc(s.accesses, func(a effect.Access) bool { return a.Verb.Writes() && a.Verb != model.VerbDelete }) ||
		len(accesses) == 0 && model.IsOperation(call.Signature())
	if api.Role.CallsAPI() {
		f.request(s, call, api.Verb)
	} else if fn := trace.Named(call); fn != nil {
		f.library(s, call, fn)
	}

	targets := f.Calls.Call(call)
	for _, callee := range targets.Funcs {
		for _, n := range f.Story(callee).Notes {
			if len(targets.Funcs) == 1 || !targets.Open || n.Act.isPossibility() {
				f.inherit(s, n, call, callee)
			}
		}
	}
	// retry.RetryOnConflict(backoff, func() error { ... })
	for _, arg := range call.Args {
		if _, ok := arg.Type().Underlying().(*types.Signature); !ok {
			continue
		}
		for _, callee := range f.Calls.Func(arg).Funcs {
			for _, n := range f.Story(callee).Notes {
				if n.Object.Param+n.Other.Param == 0 && (n.Act.isPossibility() && n.Act != Blocks || n.Act == Saves || n.Act == Edits) {
					n.Key.Params = 0
					s.notes = append(s.notes, n)
				}
			}
		}
	}
}

// request notes a call to a client.
func (f *function) request(s *step, call *ssa.CallCommon, verb model.Verb) {
	if len(s.accesses) != 1 {
		return
	}
	n := Note{Object: objectOf(s.accesses[0]), Verb: verb}
	add := func(acts ...Act) {
		for _, n.Act = range acts {
			s.notes = append(s.notes, n)
		}
	}
	switch verb {
	case model.VerbGet:
		if i := slices.IndexFunc(call.Args, isName); i >= 0 {
			n.Key = n.Key.with(f.inputs(call.Args[i]))
		}
		add(Fetches, Needs)
	case model.VerbDelete:
		// DeleteAllOf is content with nothing.
		if fn := trace.Named(call); fn != nil && fn.Name() == "Delete" && len(call.Args) > 1 && isMadeUp(trace.Unbox(call.Args[1])) {
			add(Needs)
		}
	case model.VerbCreate, model.VerbEnsure:
		add(WritesAlways)
	case model.VerbStatus:
		add(Saves)
	}
}

func isName(v ssa.Value) bool {
	return model.IsKey(v.Type()) || types.Identical(v.Type(), types.Typ[types.String])
}

// isMadeUp reports whether object is a literal that is given to only one call.
func isMadeUp(object ssa.Value) bool {
	sources, _ := trace.Sources(object)
	if len(sources) != 1 {
		return false
	}
	literal, _ := sources[0].(*ssa.Alloc)
	calls := 0
	trace.Flow(sources[0], func(use ssa.Instruction, _ ssa.Value) {
		if call, ok := use.(ssa.CallInstruction); ok && slices.ContainsFunc(call.Common().Args, isContext) {
			calls++
		}
	})
	return trace.IsCompositeLiteral(literal) && calls == 1
}

func isContext(v ssa.Value) bool { return model.IsContext(v.Type()) }

// library notes a call of a function whose code is not read.
func (f *function) library(s *step, call *ssa.CallCommon, fn *types.Func) {
	args := trace.Args(call)
	switch field, removes := model.FieldSetBy(fn); {
	case removes:
		s.notes = append(s.notes, Note{Act: Releases, Object: f.partOf(args[0])})
	case field == "Finalizers" && fn.Signature().Recv() == nil:
		s.notes = append(s.notes, Note{Act: Edits, Object: f.partOf(args[0]), Change: model.FinalizersChanged})
	case field != "" && len(args) > 1:
		f.edit(s, f.partOf(args[0]), field, args[1])
	case model.PollsForever(fn) && len(s.accesses) > 0 && !f.hasDeadline(call) && !slices.ContainsFunc(s.accesses, isUpdate):
		s.notes = append(s.notes, Note{Act: Blocks, By: model.FuncName(fn, f.Pkg)})
	}
}

// isUpdate reports whether a can meet a Conflict. A poll around it is a retry, and no wait.
func isUpdate(a effect.Access) bool { return a.Verb.Updates() }

// hasDeadline reports whether call is given a context or a channel that ends by itself.
func (f *function) hasDeadline(call *ssa.CallCommon) bool {
	return slices.ContainsFunc(call.Args, func(arg ssa.Value) bool {
		_, channel := arg.Type().Underlying().(*types.Chan)
		return (channel || isContext(arg)) && has(f.inputs(arg), deadline)
	})
}

// inherit adds the note n of a callee to s, in the caller's terms.
func (f *function) inherit(s *step, n Note, call *ssa.CallCommon, callee trace.Callee) {
	if n.Act == Blocks && f.hasDeadline(call) {
		return
	}
	if callee.Literal == nil && (callee.Func == nil || callee.Func.Pkg() != f.Pkg) {
		n.Via = f.position(s.Pos())
	}
	n.Object, n.Key = only(f.bind(n.Object, call, callee)), f.bindKey(n.Key, call, callee)
	if n.Act != Owns {
		n.Other = only(f.bind(n.Other, call, callee))
		s.notes = append(s.notes, n)
		return
	}
	for _, n.Other = range f.bind(n.Other, call, callee) {
		if n.Other.mayRefer() && n.Object != (Input{}) {
			s.notes = append(s.notes, n)
		}
	}
}
