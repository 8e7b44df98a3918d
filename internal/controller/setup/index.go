package setup

import (
	"go/constant"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A FieldUse registers a field index with the cache, or lists by one.
type FieldUse struct {
	Pos         token.Pos
	Func        string // the ID of the function that holds it, closures aside
	Kind, Field string // either is "" if it cannot be told
}

// Indexes returns the field indexes that the package registers, and those that it lists by.
func (r *Reader) Indexes() (registered, listed []FieldUse) {
	for _, call := range r.callsWith(model.Unknown, model.Request) {
		isIndex := model.IsIndexField(trace.Named(&call.Call))
		if !isIndex && r.Effects.Known.API(&call.Call).Verb != model.VerbList {
			continue
		}
		use, args := FieldUse{Pos: call.Pos(), Func: trace.CalleeOf(trace.Outermost(call.Parent())).ID()}, call.Call.Args
		if i := slices.IndexFunc(args, func(arg ssa.Value) bool { return model.IsAnyObject(arg.Type()) }); i >= 0 {
			use.Kind = model.KindOf(trace.Unbox(args[i]).Type())
		}
		if isIndex {
			use.Field = stringOf(args[len(args)-2])
			registered = append(registered, use)
			continue
		}
		for _, use.Field = range selectedFields(args[len(args)-1]) {
			listed = append(listed, use)
		}
	}
	return registered, listed
}

// selectedFields returns the keys of each client.MatchingFields among the options of a List.
func selectedFields(options ssa.Value) []string {
	var fields []string
	sources, _ := trace.Part(options, trace.Element)
	for _, option := range sources {
		if made, ok := trace.Latest(trace.Unbox(option)).(*ssa.MakeMap); ok && model.IsFieldSelection(made.Type()) {
			for _, use := range *made.Referrers() {
				if entry, ok := use.(*ssa.MapUpdate); ok {
					fields = append(fields, stringOf(entry.Key))
				}
			}
		}
	}
	return fields
}

func stringOf(v ssa.Value) string {
	if c, ok := trace.Latest(v).(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return constant.StringVal(c.Value)
	}
	return ""
}
