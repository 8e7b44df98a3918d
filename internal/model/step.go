package model

import (
	"go/types"
	"slices"
)

// IsStep reports whether a method of iface is a part of a pass, going by the signatures:
// it is given a client and returns only an error, and some method of iface returns a Result.
//
//	type Component interface {
//		Reconcile(*Scope) (ctrl.Result, error)
//		Finalize(*Scope) error
//	}
func IsStep(iface types.Type, method *types.Func) bool {
	methods, ok := iface.Underlying().(*types.Interface)
	results := method.Signature().Results()
	if !ok || results.Len() != 1 || !IsError(results.At(0).Type()) || !slices.ContainsFunc(slices.Collect(methods.Methods()), returnsResult) {
		return false
	}
	const depth = 2 // as in scope.Cluster.Client
	return slices.ContainsFunc(slices.Collect(method.Signature().Params().Variables()), func(v *types.Var) bool { return holdsClient(v.Type(), depth) })
}

func returnsResult(fn *types.Func) bool {
	return slices.ContainsFunc(slices.Collect(fn.Signature().Results().Variables()), func(v *types.Var) bool { return IsResult(v.Type()) })
}

func holdsClient(t types.Type, depth int) bool {
	fields, ok := deref(t).Underlying().(*types.Struct)
	if !ok || depth == 0 {
		return isNamed(t, clientPkg, "Client")
	}
	return slices.ContainsFunc(slices.Collect(fields.Fields()), func(v *types.Var) bool { return holdsClient(v.Type(), depth-1) })
}
