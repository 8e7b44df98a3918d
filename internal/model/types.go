package model

import (
	"go/types"
	"slices"
)

const reconcilePkg = controllerRuntime + "/pkg/reconcile"

// The fields of a Result that ask for a requeue. Any other asks for nothing.
const (
	RequeueField = "Requeue"
	DelayField   = "RequeueAfter"
)

// IsResult reports whether t is controller-runtime's Result, under any alias.
func IsResult(t types.Type) bool { return isNamed(t, reconcilePkg, "Result") }

// EmbedsResult reports whether t is a Result or a struct that embeds one.
func EmbedsResult(t types.Type) bool {
	if IsResult(t) {
		return true
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		for field := range s.Fields() {
			if field.Embedded() && EmbedsResult(field.Type()) {
				return true
			}
		}
	}
	return false
}

// IsTime reports whether t is time.Time.
func IsTime(t types.Type) bool { return isNamed(t, "time", "Time") }

// IsPointerToTime reports whether t points to a time.
func IsPointerToTime(t types.Type) bool {
	ptr, ok := types.Unalias(t).(*types.Pointer)
	return ok && IsTime(ptr.Elem())
}

// IsLogger reports whether t is, or points to, a type of a logging library.
func IsLogger(t types.Type) bool {
	path, _ := nameOf(deref(t))
	return isLogger(path)
}

// IsDuration reports whether t is time.Duration.
func IsDuration(t types.Type) bool { return isNamed(t, "time", "Duration") }

// IsContext reports whether t is context.Context.
func IsContext(t types.Type) bool { return isNamed(t, "context", "Context") }

// IsError reports whether t is an interface or a pointer that implements error.
func IsError(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Interface:
		if _, generic := types.Unalias(t).(*types.TypeParam); generic {
			return false
		}
	case *types.Pointer:
		if _, named := types.Unalias(u.Elem()).(*types.Named); !named {
			return false
		}
	default:
		return false
	}
	return types.Implements(t, types.Universe.Lookup("error").Type().Underlying().(*types.Interface))
}

// IsReconcile reports whether fn is a method that controller-runtime can call:
// Reconcile(ctx, request), with any request type, or the Reconcile(Request)
// of the versions before v0.7.
func IsReconcile(fn *types.Func) bool {
	sig := fn.Signature()
	if fn.Name() != "Reconcile" || sig.Recv() == nil {
		return false
	}
	params, results := sig.Params(), sig.Results()
	if results.Len() != 2 || !IsResult(results.At(0).Type()) || !IsError(results.At(1).Type()) {
		return false
	}
	return params.Len() == 2 && IsContext(params.At(0).Type()) || params.Len() == 1 && TakesRequest(sig)
}

// IsKeyedReconcile reports whether fn is a reconciler that returns an error
// alone, as knative's Reconcile does.
func IsKeyedReconcile(fn *types.Func) bool {
	sig := fn.Signature()
	return (fn.Name() == "Reconcile" || fn.Name() == "ReconcileKind") && sig.Recv() != nil &&
		sig.Params().Len() == 2 && IsContext(sig.Params().At(0).Type()) &&
		sig.Results().Len() == 1 && IsError(sig.Results().At(0).Type())
}

// TakesRequest reports whether the last parameter of sig is a reconcile.Request.
// A Reconcile method that takes anything else may be a step of a larger reconciler.
func TakesRequest(sig *types.Signature) bool {
	n := sig.Params().Len()
	return n > 0 && IsRequest(sig.Params().At(n-1).Type())
}

// IsKey reports whether t is the name and namespace of an object.
func IsKey(t types.Type) bool { return isNamed(t, apimachinery+"/pkg/types", "NamespacedName") }

// IsRequest reports whether t is reconcile.Request.
func IsRequest(t types.Type) bool { return isNamed(t, reconcilePkg, "Request") }

// IsReconcileFunc reports whether t is reconcile.Func or a reconcile.TypedFunc.
func IsReconcileFunc(t types.Type) bool {
	return isNamed(t, reconcilePkg, "Func") || isNamed(t, reconcilePkg, "TypedFunc")
}

func isNamed(t types.Type, path, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && pathOf(named.Obj()) == path
}

func nameOf(t types.Type) (path, name string) {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return pathOf(named.Obj()), named.Obj().Name()
	}
	return "", ""
}

// TypeNameOf returns the declaration of the type that t is or points to, or nil.
func TypeNameOf(t types.Type) *types.TypeName {
	if named, ok := types.Unalias(deref(t)).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

func pathOf(obj types.Object) string {
	if obj.Pkg() == nil {
		return ""
	}
	return unvendor(obj.Pkg().Path())
}

// ReceiverType returns the type that declares the method fn, or nil.
func ReceiverType(fn *types.Func) types.Type {
	if recv := fn.Signature().Recv(); recv != nil {
		return deref(recv.Type())
	}
	return nil
}

// receiverName returns the name of the type that declares the method fn, or "".
func receiverName(fn *types.Func) string {
	_, name := nameOf(ReceiverType(fn))
	return name
}

// FuncName names fn as its callers in package from would:
// "Func", "pkg.Func" or "Type.Method".
func FuncName(fn *types.Func, from *types.Package) string {
	if recv := receiverName(fn); recv != "" {
		return recv + "." + fn.Name()
	}
	if fn.Signature().Recv() != nil || fn.Pkg() == nil || fn.Pkg() == from {
		return fn.Name()
	}
	return fn.Pkg().Name() + "." + fn.Name()
}

// Params returns the parameters of sig, with the receiver first if there is one.
func Params(sig *types.Signature) []*types.Var {
	params := slices.Collect(sig.Params().Variables())
	if recv := sig.Recv(); recv != nil {
		params = slices.Insert(params, 0, recv)
	}
	return params
}

// IsOperation reports whether sig takes a context first and returns an error last.
func IsOperation(sig *types.Signature) bool {
	params, results := sig.Params(), sig.Results()
	return params.Len() > 0 && IsContext(params.At(0).Type()) && results.Len() > 0 && IsError(results.At(results.Len()-1).Type())
}
