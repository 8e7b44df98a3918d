package effect

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// kindsOf returns the kinds that the object v may have, in terms of fn's parameters.
func kindsOf(fn *ssa.Function, v ssa.Value) []Kind {
	if v == nil {
		return []Kind{{}}
	}
	if !types.IsInterface(v.Type()) {
		return []Kind{{Name: concreteName(v)}}
	}
	var kinds []Kind
	sources, complete := trace.Sources(v)
	if !complete {
		kinds = append(kinds, Kind{})
	}
	for _, source := range sources {
		switch source := source.(type) {
		case *ssa.MakeInterface:
			kinds = append(kinds, Kind{Name: concreteName(source.X)})
		case *ssa.Parameter:
			kinds = append(kinds, Kind{Param: slices.Index(fn.Params, source) + 1})
		default:
			kinds = append(kinds, Kind{})
		}
	}
	return kinds
}

// concreteName names the object that v points to, or whose ObjectMeta it points to.
func concreteName(v ssa.Value) string {
	for {
		field := trace.Field(v)
		if name := model.ObjectName(v.Type()); name != "" || field == nil || !field.Embedded() {
			return name
		}
		v = v.(*ssa.FieldAddr).X
	}
}

// subject returns the kinds of the object that a client's Get or Create is about.
func subject(fn *ssa.Function, call *ssa.CallCommon) []Kind {
	if results := call.Signature().Results(); results.Len() == 2 { // client-go returns it
		return []Kind{{Name: model.ObjectName(results.At(0).Type())}}
	}
	args := call.Args
	if call.Signature().Variadic() {
		args = args[:len(args)-1]
	}
	return kindsOf(fn, args[len(args)-1])
}

// holders returns the kinds of the objects whose list of owners gets the reference ref.
func (f Finder) holders(fn *ssa.Function, ref *ssa.Call) []Kind {
	var kinds []Kind
	seen := make(map[ssa.Value]bool)
	var follow func(v ssa.Value)
	follow = func(v ssa.Value) {
		if seen[v] {
			return
		}
		seen[v] = true
		trace.Flow(v, func(use ssa.Instruction, _ ssa.Value) {
			switch use := use.(type) {
			case *ssa.UnOp:
				follow(use)
			case *ssa.Slice:
				follow(use)
			case *ssa.Store:
				switch addr := use.Addr.(type) {
				case *ssa.IndexAddr:
					follow(addr.X)
				case *ssa.FieldAddr:
					if name := concreteName(addr.X); name != "" {
						kinds = append(kinds, Kind{Name: name})
					} else {
						follow(addr.X) // an ObjectMeta on its way into an object
					}
				}
			case *ssa.Call:
				if trace.IsBuiltin(&use.Call, "append") {
					follow(use)
				} else if f.Known.API(&use.Call).Role == model.SetOwnerRefs {
					kinds = append(kinds, kindsOf(fn, trace.Args(&use.Call)[0])...)
				}
			}
		})
	}
	follow(ref)
	return kinds
}
