package model

import (
	"go/types"
	"strings"
)

const (
	builderPkg    = controllerRuntime + "/pkg/builder"
	controllerPkg = controllerRuntime + "/pkg/controller"
	sourcePkg     = controllerRuntime + "/pkg/source"
	predicatePkg  = controllerRuntime + "/pkg/predicate"
	handlerPkg    = controllerRuntime + "/pkg/handler"
	eventPkg      = controllerRuntime + "/pkg/event"
	informerPkg   = clientGo + "/tools/cache"
)

// A Part is what a value is to the set-up of a controller. Going by types
// rather than by the order of arguments makes one table fit every version.
type Part uint8

const (
	NoPart         Part = iota
	ControllerPart      // or its builder
	ReconcilerPart      // or the options that hold it
	ObjectPart
	SourcePart // or an informer
	HandlerPart
	PredicatePart
	OptionPart
)

// PartOf returns the part that a value of type t, or each of its elements, plays.
func PartOf(t types.Type) Part {
	if slice, ok := t.Underlying().(*types.Slice); ok {
		t = slice.Elem()
	}
	switch path, name := LibraryType(t); {
	case path == builderPkg && name == "Builder", path == controllerPkg && name == "Controller":
		return ControllerPart
	case path == reconcilePkg && (strings.HasSuffix(name, "Reconciler") || name == "Func"), path == controllerPkg && name == "Options":
		return ReconcilerPart
	case path == sourcePkg, path == informerPkg && strings.HasSuffix(name, "Informer"):
		return SourcePart
	case path == builderPkg, path == handlerPkg && name == "OwnerOption":
		return OptionPart
	case path == handlerPkg && !strings.Contains(name, "Map"), path == informerPkg && strings.Contains(name, "ResourceEventHandler"):
		return HandlerPart
	case path == predicatePkg:
		return PredicatePart
	case IsAnyObject(t), ObjectName(t) != "":
		return ObjectPart
	}
	return NoPart
}

// LibraryType returns the package and the name of the type that t is or points to.
// The generic TypedX of the newer versions is called X, as its alias is.
func LibraryType(t types.Type) (path, name string) {
	path, name = nameOf(deref(t))
	if !isPlatform(path) {
		return "", ""
	}
	return path, strings.TrimPrefix(name, "Typed")
}

// EventOf returns the event that a predicate's function with signature sig is about:
// "Create", "Update", "Delete" or "Generic". It returns "" if sig is not that of one.
func EventOf(sig *types.Signature) string {
	if sig.Params().Len() == 0 || sig.Results().Len() != 1 || !types.Identical(sig.Results().At(0).Type(), types.Typ[types.Bool]) {
		return ""
	}
	if path, name := LibraryType(sig.Params().At(0).Type()); path == eventPkg {
		return strings.TrimSuffix(name, "Event")
	}
	return ""
}

// IsEveryOwner reports whether t is the type of builder.MatchEveryOwner.
func IsEveryOwner(t types.Type) bool { return isNamed(deref(t), builderPkg, "matchEveryOwner") }

// IsSyncPeriod reports whether field sets how often a manager's cache resyncs.
func IsSyncPeriod(field *types.Var) bool {
	return field != nil && field.Name() == "SyncPeriod" && within(pathOf(field), controllerRuntime)
}

// IsEqualityTest reports whether fn, which has no body in view, says whether two values are the same.
func IsEqualityTest(fn *types.Func) bool {
	return fn.Name() == "DeepEqual" || fn.Name() == "Equal" || fn.Name() == "Equals"
}

// FieldReadBy returns the one field of an object that the library function fn looks at, or "".
func FieldReadBy(fn *types.Func) string {
	switch name := fn.Name(); {
	case !isPlatform(pathOf(fn)):
	case name == "ContainsFinalizer":
		return "Finalizers"
	case strings.HasPrefix(name, "GetControllerOf"):
		return "OwnerReferences"
	case name == "GetObjectMeta":
		return "ObjectMeta"
	case strings.HasPrefix(name, "Get") && fn.Signature().Recv() != nil && fn.Signature().Params().Len() == 0:
		return strings.TrimPrefix(name, "Get")
	}
	return ""
}

// FieldComparedBy returns the field whose change the stock predicate of this name passes, or "".
func FieldComparedBy(predicate string) string {
	return map[string]string{
		"GenerationChangedPredicate":      "Generation",
		"ResourceVersionChangedPredicate": "ResourceVersion",
		"LabelChangedPredicate":           "Labels",
		"AnnotationChangedPredicate":      "Annotations",
	}[predicate]
}

// IsPlatformType reports whether t is, or points to, a type of Kubernetes or controller-runtime.
func IsPlatformType(t types.Type) bool {
	path, _ := LibraryType(t)
	return path != ""
}

// A Style is the way in which a set-up, in its version of controller-runtime, adds a watch.
type Style struct {
	Builder bool
	Since   int // the minor version that it is at least: 0, 7, 15 or 18
}

// StyleOf returns the style of the set-up that a call with signature sig starts.
func StyleOf(sig *types.Signature) Style {
	member := func(t types.Type, name string) *types.Signature {
		obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		if method, ok := obj.(*types.Func); ok {
			return method.Signature()
		}
		return nil
	}
	if sig.Results().Len() == 0 {
		return Style{}
	}
	made := sig.Results().At(0).Type()
	style := Style{Builder: member(made, "Owns") != nil}
	for param := range sig.Params().Variables() {
		if member(param.Type(), "GetHTTPClient") != nil {
			style.Since = 15
		} else if start := member(param.Type(), "Start"); start != nil && start.Params().Len() == 1 && IsContext(start.Params().At(0).Type()) {
			style.Since = 7
		}
	}
	if watch := member(made, "Watch"); watch != nil && watch.Params().Len() == 1 {
		style.Since = 18
	} else if member(made, "WatchesRawSource") != nil {
		style.Since = 15
	}
	return style
}
