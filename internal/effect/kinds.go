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
	if _, isNil := v.(*ssa.Const); isNil {
		return nil // as for an owner that is optional
	}
	var kinds []Kind
	sources, complete := trace.Sources(v)
	if !complete || len(sources) == 0 {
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

// orUnknown keeps a call to the API that is given nil, since it is a call all the same.
func orUnknown(kinds []Kind) []Kind {
	if len(kinds) == 0 {
		return []Kind{{}}
	}
	return kinds
}

// concreteName names the object that v points to, or whose ObjectMeta it points to.
func concreteName(v ssa.Value) string {
	for {
		field := trace.Field(v)
		if name := model.KindOf(v.Type()); name != "" || field == nil || !field.Embedded() {
			return name
		}
		v = v.(*ssa.FieldAddr).X
	}
}

// subject returns the kinds of the object that a call to the API is about.
func subject(fn *ssa.Function, call *ssa.CallCommon) []Kind {
	for _, arg := range call.Args {
		if model.IsAnyObject(arg.Type()) && types.IsInterface(arg.Type()) {
			return orUnknown(kindsOf(fn, arg))
		}
	}
	if args := trace.Args(call); len(args) > 0 {
		return []Kind{{Name: model.KindServedBy(args[0].Type())}}
	}
	return []Kind{{}}
}

// store returns where a call to the API reads from.
func (f Finder) store(call *ssa.CallCommon, api model.API) Store {
	switch {
	case !api.Verb.Reads():
		return EitherStore
	case api.Role == model.ListerRead || api.Verb == model.VerbEnsure:
		return Cache
	case call.Signature().Results().Len() == 2: // client-go returns the object
		return Server
	case !call.IsInvoke():
		return EitherStore
	case model.ReadsCache(call.Value.Type()):
		return Cache
	}
	for _, source := range f.Sources(call.Value) {
		if made, ok := source.(*ssa.Call); ok && f.Known.API(&made.Call).Role == model.APIReader {
			return Server
		}
	}
	return EitherStore
}
