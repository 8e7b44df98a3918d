package effect

import (
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Finder finds the effects of the functions of one package.
type Finder struct {
	Known   trace.Known
	Aliases trace.Aliases
	Callee  func(trace.Callee) Set // the effects found so far
	// Callees and Functions return the targets in view. Callees also reports whether those are all.
	Callees   func(*ssa.CallCommon) ([]trace.Callee, bool)
	Functions func(ssa.Value) []trace.Callee
	// Sources returns what a value may be a copy of, anywhere in the package.
	Sources func(ssa.Value) []ssa.Value
	HasBody func(*types.Func) bool // whether Callee knows them
}

// Function returns the effects of fn and of the closures inside it.
func (f Finder) Function(fn *ssa.Function) Set {
	s := Set{Writes: f.paramWrites(fn)}
	trace.Instructions(fn, func(instr ssa.Instruction) {
		switch instr := instr.(type) {
		case ssa.CallInstruction:
			f.call(&s, fn, instr)
		case *ssa.Send:
			s.Triggers = s.Triggers || model.IsGenericEvent(instr.X.Type())
		case *ssa.MakeClosure: // a method value may be called by whoever gets it
			if callee := trace.CalleeOf(instr.Fn.(*ssa.Function)); callee.Func != nil {
				s.Queue |= queueOps(f.Known.Func(callee.Func).Role)
				s.add(f.Callee(callee), unbound)
			}
		}
	})
	s.normalize()
	return s
}

// Call returns the effects of one call, which may run the functions that it is given.
func (f Finder) Call(call ssa.CallInstruction) Set {
	var s Set
	f.call(&s, call.Parent(), call)
	given := append([]ssa.Value{call.Common().Value}, call.Common().Args...)
	for i, v := range given {
		if _, ok := v.Type().Underlying().(*types.Signature); ok {
			for _, callee := range f.Functions(v) {
				if i > 0 || callee.Literal != nil && trace.Encloses(call.Parent(), callee.Literal) {
					s.add(f.Callee(callee), unbound)
				}
			}
		}
	}
	s.normalize()
	return s
}

func (f Finder) call(s *Set, fn *ssa.Function, instr ssa.CallInstruction) {
	call := instr.Common()
	switch api := f.api(call); api.Role {
	case model.Unknown:
		callees, _ := f.Callees(call)
		for _, callee := range callees {
			if callee.Literal == nil || !trace.Encloses(fn, callee.Literal) { // or it is counted already
				s.add(f.Callee(callee), func(param int) []Kind {
					return kindsOf(fn, trace.Arg(call, callee.Signature(), param-1))
				})
			}
		}
	case model.Read, model.ListerRead, model.Create, model.Request:
		if api.Verb != model.NoVerb {
			for _, kind := range subject(fn, call) {
				s.Accesses = append(s.Accesses, Access{kind, api.Verb, f.store(call, api)})
			}
		}
	case model.SetOwner, model.SetController:
		made := Ownership{Controls: api.Role == model.SetController, At: finding.PositionOf(fn.Prog.Fset, instr.Pos())}
		s.own(kindsOf(fn, call.Args[0]), kindsOf(fn, call.Args[1]), made)
	case model.QueueAdd:
		if s.Queue |= Add; isRateLimited(call) {
			s.Queue |= AddRateLimited
		}
	default:
		s.Queue |= queueOps(api.Role)
	}
}

// api looks call up also through a variable, as in "var setOwner = controllerutil.SetControllerReference".
func (f Finder) api(call *ssa.CallCommon) model.API {
	api := f.Known.API(call)
	if api.Role == model.Unknown && trace.Global(call.Value) != nil {
		if funcs := f.Functions(call.Value); len(funcs) == 1 && funcs[0].Func != nil {
			return f.Known.Func(funcs[0].Func)
		}
	}
	return api
}

// isRateLimited reports whether call is given options such as AddOpts{RateLimited: true}.
func isRateLimited(call *ssa.CallCommon) bool {
	return slices.ContainsFunc(call.Args, func(arg ssa.Value) bool {
		options := trace.VariableAt(trace.Loaded(arg))
		if options == nil {
			return false
		}
		flag, ok := trace.FieldValue(options, model.RateLimitedField).(*ssa.Const)
		return ok && flag.Value != nil && flag.Value.Kind() == constant.Bool && constant.BoolVal(flag.Value)
	})
}

func queueOps(role model.Role) QueueOps {
	switch role {
	case model.QueueDone:
		return Done
	case model.QueueForget:
		return Forget
	case model.QueueAdd:
		return Add
	case model.QueueAddRateLimited:
		return AddRateLimited
	}
	return 0
}

func unbound(int) []Kind { return []Kind{{}} }
