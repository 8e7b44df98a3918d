package setup

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Reader reads the set-ups of one package. It is not safe for concurrent use.
type Reader struct {
	*plan.Package
	funcs    []*ssa.Function
	imported func(types.Object) *Wiring
	stories  *conduct.Reader

	bodies  map[trace.Callee]*ssa.Function
	wirings map[*ssa.Function]*Wiring
	origins map[ssa.Value]origins
	called  map[*ssa.Function]bool    // a caller has taken over its wires
	busy    map[ssa.Value]bool        // it is being evaluated
	starts  map[finding.Position]bool // of the set-ups in this package
}

// NewReader returns a Reader for funcs, whose effects and stories must be known.
// Imported returns the wiring of a dependency's function or variable, or nil.
func NewReader(pkg *plan.Package, funcs []*ssa.Function, stories *conduct.Reader, imported func(types.Object) *Wiring) *Reader {
	r := &Reader{
		Package: pkg, funcs: slices.DeleteFunc(slices.Clone(funcs), trace.InTest), stories: stories, imported: imported,
		bodies:  make(map[trace.Callee]*ssa.Function),
		wirings: make(map[*ssa.Function]*Wiring),
		origins: make(map[ssa.Value]origins),
		called:  make(map[*ssa.Function]bool),
		busy:    make(map[ssa.Value]bool),
		starts:  make(map[finding.Position]bool),
	}
	for _, fn := range r.funcs {
		r.bodies[trace.CalleeOf(fn)] = fn
	}
	return r
}

// Export returns what importers need to know of a function or a variable of the package, or nil.
func (r *Reader) Export(obj types.Object) *Wiring {
	switch obj := obj.(type) {
	case *types.Func:
		if fn := r.bodies[trace.Callee{Func: obj}]; fn != nil {
			return r.wiring(fn).forExport()
		}
	case *types.Var:
		if part, stored := model.PartOf(obj.Type()), r.Calls.Stored(obj); part != model.NoPart && len(stored) == 1 {
			return &Wiring{Results: map[int]Term{0: scope{Reader: r}.eval(stored[0], part)}}
		}
	}
	return nil
}

func (r *Reader) position(pos token.Pos) finding.Position { return finding.PositionOf(r.Fset, pos) }

// site names an instruction alike in every run.
func (r *Reader) site(instr ssa.Instruction) string {
	at := r.position(instr.Pos())
	return fmt.Sprintf("%s/%s:%d:%d", r.Pkg.Path(), filepath.Base(at.File), at.Line, at.Column)
}

// wiringOf returns the wiring of callee, and whether its code is in view.
func (r *Reader) wiringOf(callee trace.Callee) (*Wiring, bool) {
	if fn := r.bodies[callee]; fn != nil {
		return r.wiring(fn), true
	}
	if callee.Func == nil || callee.IsAbstract() || !r.Effects.HasBody(callee.Func) {
		return new(Wiring), false
	}
	return cmp.Or(r.imported(callee.Func), new(Wiring)), true
}

// A scope evaluates values in terms of the parameters of one function, if any.
type scope struct {
	*Reader
	fn *ssa.Function
}

func (r *Reader) wiring(fn *ssa.Function) *Wiring {
	if w := r.wirings[fn]; w != nil {
		return w
	}
	r.wirings[fn] = new(Wiring) // for a recursive call
	s, w := scope{r, fn}, &Wiring{Results: make(map[int]Term)}
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			switch instr := instr.(type) {
			case ssa.CallInstruction:
				w.Wires = append(w.Wires, s.wires(instr)...)
			case *ssa.Return:
				s.addResults(w, instr)
			default:
				if v := r.handedAway(instr); v != nil {
					w.Wires = append(w.Wires, s.escape(v, instr))
				}
			}
		}
	}
	if model.EventOf(fn.Signature) != "" {
		w.Results[0] = Term{Op: opPredicate, Filter: filter.Read(fn)}
	}
	r.wirings[fn] = w
	return w
}

func (s scope) addResults(w *Wiring, ret *ssa.Return) {
	for i, v := range ret.Results {
		// Each return reads the same variable, and the type of an object speaks for itself.
		if _, done := w.Results[i]; !done && model.PartOf(v.Type()) != model.NoPart && model.ObjectName(v.Type()) == "" {
			if t := s.eval(v, model.PartOf(v.Type())); t.Op != opUnknown {
				w.Results[i] = t
			}
		}
	}
}

func isController(v ssa.Value) bool { return model.PartOf(v.Type()) == model.ControllerPart }

// handedAway returns the builder or controller that instr puts where its uses are not followed, or nil.
func (r *Reader) handedAway(instr ssa.Instruction) ssa.Value {
	var v ssa.Value
	switch instr := instr.(type) {
	case *ssa.Store:
		if field := trace.Field(instr.Addr); field != nil && field.Pkg() != r.Pkg {
			v = instr.Val
		}
	case *ssa.MakeInterface, *ssa.ChangeInterface:
		if t := instr.(ssa.Value).Type(); !model.IsPlatformType(t) {
			v = *instr.Operands(nil)[0]
		}
	case *ssa.MakeClosure:
		if instr.Fn.(*ssa.Function).Parent() == nil {
			v = instr.Bindings[0] // c.Watch, as a value
		}
	}
	if v == nil || !isController(v) {
		return nil
	}
	return v
}

func (s scope) escape(v ssa.Value, at ssa.Instruction) Wire {
	return Wire{At: s.position(cmp.Or(at.Pos(), v.Pos(), s.fn.Pos())), To: s.eval(v, model.ControllerPart)}
}

// wires returns the wires that a call makes, itself or in its callees.
func (s scope) wires(instr ssa.CallInstruction) []Wire {
	call := instr.Common()
	switch role := s.Effects.Known.API(call).Role; role {
	case model.NewController:
		at := s.position(instr.Pos())
		s.starts[at] = true
		return []Wire{{Role: role, At: at, To: Term{Op: opSetUp, Name: s.site(instr)}, Args: s.parts(call.Args), Style: model.StyleOf(call.Signature())}}
	case model.For, model.Owns, model.Watches, model.WithEventFilter, model.WithOptions, model.Complete:
		args := trace.Args(call)
		if !isController(args[0]) {
			return nil // a method value, which handedAway has seen
		}
		w := Wire{Role: role, Call: trace.Named(call).Name(), At: s.position(instr.Pos())}
		w.To, w.Args = s.eval(args[0], model.ControllerPart), s.parts(args[1:])
		if role == model.WithEventFilter && trace.IsOptional(instr.Block()) {
			w.Args = []Term{{Op: opEither, Part: model.PredicatePart, Args: append(w.Args, Term{Op: opList})}}
		}
		return []Wire{w}
	case model.Unknown:
		return s.calleesWires(instr)
	}
	return nil
}

func (s scope) calleesWires(instr ssa.CallInstruction) []Wire {
	var wires []Wire
	targets := s.Calls.Call(instr.Common())
	for _, callee := range targets.Funcs {
		w, inView := s.wiringOf(callee)
		targets.Open = targets.Open || !inView
		if len(w.Wires) == 0 {
			continue
		}
		s.called[s.bodies[callee]] = true
		bind := s.binding(instr, callee, w)
		for _, wire := range w.Wires {
			if wire.Role == model.NewController && !s.starts[wire.At] {
				wire.At = s.position(instr.Pos()) // users look for it in their own code
				s.starts[wire.At] = true
			}
			if len(targets.Funcs) > 1 && wire.To.needsCaller() && w.completes() {
				wire.Choice = callee.ID()
			}
			wire.To, wire.Args = wire.To.rewrite(bind), rewriteAll(wire.Args, bind)
			if !slices.ContainsFunc(wires, func(other Wire) bool { return reflect.DeepEqual(wire, other) }) {
				wires = append(wires, wire)
			}
		}
	}
	if fn := trace.Named(instr.Common()); targets.Open && (fn == nil || !model.IsPlatformType(model.ReceiverType(fn))) {
		for _, arg := range instr.Common().Args {
			if isController(arg) {
				wires = append(wires, s.escape(arg, instr))
			}
		}
	}
	return wires
}

// binding returns what turns the terms of callee into those of the caller at instr.
func (s scope) binding(instr ssa.CallInstruction, callee trace.Callee, w *Wiring) func(Term) Term {
	started := w.started()
	return func(t Term) Term {
		switch {
		case t.Op == opSetUp && slices.Contains(started, t.Name):
			t.Name = controller.Instance(t.Name, s.site(instr))
		case t.Op == opParam:
			if arg := trace.Arg(instr.Common(), callee.Signature(), t.N); arg != nil {
				return s.eval(arg, t.Part)
			}
			return Term{}
		}
		return t
	}
}

// parts evaluates those of args that are parts of a set-up.
func (s scope) parts(args []ssa.Value) []Term {
	var terms []Term
	for _, arg := range args {
		part := model.PartOf(arg.Type())
		if _, generic := arg.Type().(*types.TypeParam); generic {
			part = model.ObjectPart
		}
		if part != model.NoPart {
			terms = append(terms, s.eval(arg, part))
		}
	}
	return terms
}
