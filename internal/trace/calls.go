package trace

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Callee is a declared function or a function literal,
// or else stands for the functions that a dependency hands out in one place.
type Callee struct {
	Func    *types.Func // never an instance of a generic function
	Literal *ssa.Function
	Held    Held
}

// Held is a variable, or a result of a function, of another package.
type Held struct {
	By     types.Object
	Result int
	Sig    *types.Signature // of what it holds
}

// CalleeOf returns the function that fn is, instantiates or wraps.
func CalleeOf(fn *ssa.Function) Callee {
	if obj, ok := fn.Object().(*types.Func); ok {
		return Callee{Func: obj.Origin()}
	}
	return Callee{Literal: fn}
}

// Signature returns the signature of c as it was declared.
func (c Callee) Signature() *types.Signature {
	switch {
	case c.Func != nil:
		return c.Func.Signature()
	case c.Literal != nil:
		return c.Literal.Signature
	}
	return c.Held.Sig
}

// ID names c alike in every package. It is "" for what a dependency holds.
func (c Callee) ID() string {
	switch {
	case c.Func != nil:
		return c.Func.FullName()
	case c.Literal != nil:
		return c.Literal.String()
	}
	return ""
}

// IsAbstract reports whether c is a method of an interface.
func (c Callee) IsAbstract() bool {
	recv := c.Signature().Recv()
	return recv != nil && types.IsInterface(recv.Type())
}

// Named returns the function or method that call names, or nil.
func Named(call *ssa.CallCommon) *types.Func {
	if call.IsInvoke() {
		return call.Method.Origin()
	}
	if fn := call.StaticCallee(); fn != nil {
		return CalleeOf(fn).Func
	}
	return nil
}

// IsDispatch reports whether instr, which may be nil, is a dynamic call that is no step of a loop.
func IsDispatch(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	return ok && call.Call.StaticCallee() == nil && !IsInLoop(call.Block())
}

// Known looks up calls in the model's table, once for each function.
type Known map[*types.Func]model.API

// API returns what the model knows of the function that call names.
func (k Known) API(call *ssa.CallCommon) model.API {
	fn := Named(call)
	if fn == nil {
		if v := Global(call.Value); v != nil {
			return model.LookupVar(v)
		}
		return model.API{}
	}
	return k.Func(fn)
}

// Func returns what the model knows of fn.
func (k Known) Func(fn *types.Func) model.API {
	api, ok := k[fn]
	if !ok {
		api = model.Lookup(fn)
		k[fn] = api
	}
	return api
}

// Args returns the arguments of call, with the receiver first if there is one.
func Args(call *ssa.CallCommon) []ssa.Value {
	if call.IsInvoke() {
		return append([]ssa.Value{call.Value}, call.Args...)
	}
	return call.Args
}

// Arg returns what call passes for parameter i of sig, counted as by [model.Params].
// It returns nil for the receiver of a method value, which is already bound.
func Arg(call *ssa.CallCommon, sig *types.Signature, i int) ssa.Value {
	args, n := Args(call), sig.Params().Len()
	if sig.Recv() != nil {
		n++
	}
	if i += len(args) - n; i >= 0 {
		return args[i]
	}
	return nil
}

// Param returns the index in fn.Params of the parameter that v always is, or -1.
func Param(fn *ssa.Function, v ssa.Value) int {
	if sources, complete := Sources(v); complete && len(sources) == 1 {
		if param, ok := sources[0].(*ssa.Parameter); ok {
			return slices.Index(fn.Params, param)
		}
	}
	return -1
}

// CallOf returns the call that last set v, or nil.
func CallOf(v ssa.Value) *ssa.Call {
	switch v := Latest(v).(type) {
	case *ssa.Extract:
		return CallOf(v.Tuple)
	case *ssa.Call:
		return v
	}
	return nil
}
