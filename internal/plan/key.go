package plan

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// PassesOwnKey reports whether s is given the request or the key that its function was given.
func (s *Call) PassesOwnKey() bool {
	return slices.ContainsFunc(s.Args, func(arg ssa.Value) bool { return namesObject(arg.Type()) && fromOwnKey(arg) })
}

func namesObject(t types.Type) bool {
	if ptr, ok := t.(*types.Pointer); ok {
		t = ptr.Elem()
	}
	return model.IsKey(t) || model.IsRequest(t)
}

// fromOwnKey reports whether v is a parameter that names an object, a part of one, or a key made of its name.
func fromOwnKey(v ssa.Value) bool {
	for range 4 { // copies, which may form a cycle
		path, _ := trace.PathOf(v)
		cell, ok := path.Root.(*ssa.Alloc)
		if !ok || !namesObject(trace.Pointee(cell)) {
			return false
		}
		if name := trace.FieldValue(cell, "Name"); name != nil {
			// types.NamespacedName{Namespace: req.Namespace, Name: req.Name}
			if field := trace.Field(trace.Loaded(name)); field == nil || field.Name() != "Name" {
				return false
			}
			v = name
		} else if v = trace.StoredAt(cell); v == nil {
			return false
		} else if _, param := v.(*ssa.Parameter); param {
			return true
		}
	}
	return false
}
