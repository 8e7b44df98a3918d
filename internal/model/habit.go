package model

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// This file knows what the libraries' helpers say about, or do to, an object in memory.

const (
	controllerUtil = controllerRuntime + "/pkg/controller/controllerutil"
	waitPkg        = apimachinery + "/pkg/util/wait"
)

// FieldSetBy returns the field of an object's metadata that the library function fn changes, or "".
// It reports whether fn removes an entry from it.
func FieldSetBy(fn *types.Func) (field string, removes bool) {
	switch path, name := pathOf(fn), fn.Name(); {
	case path == controllerUtil && strings.Contains(name, "Finalizer") && hasPrefix(name, "Add", "Remove"):
		return "Finalizers", strings.HasPrefix(name, "Remove")
	case path == metaV1 && strings.HasPrefix(name, "SetMetaData"):
		return strings.TrimPrefix(name, "SetMetaData") + "s", false
	case within(path, apimachinery) && fn.Signature().Recv() != nil && strings.HasPrefix(name, "Set"):
		return strings.TrimPrefix(name, "Set"), false
	}
	return "", false
}

// ShowsPresence reports whether a non-zero result of the library function fn says that something is
// set in its first argument, and ok whether fn tells of that at all.
func ShowsPresence(fn *types.Func) (present, ok bool) {
	if !isPlatform(pathOf(fn)) {
		return false, false
	}
	switch fn.Name() {
	case "IsStatusConditionTrue", "FindStatusCondition", "ContainsFinalizer":
		return true, true
	case "IsStatusConditionFalse", "IsZero":
		return false, true
	}
	return false, false
}

var readiness = regexp.MustCompile(`^(Is)?(Ready|Available|(Status)?(Condition)?True)$`)

// FieldTestedBy returns the path of the field of its first argument that fn tests, going by its name, or nil.
// It serves for the packages of API types, which import no client and so are not read.
func FieldTestedBy(fn *types.Func) []string {
	switch sig := fn.Signature(); {
	case len(Params(sig)) == 0 || sig.Results().Len() != 1:
	case readiness.MatchString(fn.Name()):
		return []string{"Status", "Ready"}
	case IsPause(strings.TrimPrefix(fn.Name(), "Is")):
		return []string{"Spec", "Paused"}
	}
	return nil
}

// IsPause reports whether a field of a spec by this name stops the work for a time.
func IsPause(field string) bool { return hasPrefix(field, "Pause", "Suspend") }

var (
	failure = regexp.MustCompile(`(?i)^"(failed|error)"$`)
	setback = regexp.MustCompile(`(?i)fail|error|terminat|delet|unknown|false|lost|pending`)
)

// IsFailedPhase reports whether a phase with this value says that the work has ended in failure.
func IsFailedPhase(value string) bool { return failure.MatchString(value) }

// IsSetback reports whether a phase or a status with this value is one that nobody waits for.
func IsSetback(value string) bool { return setback.MatchString(value) }

// SetsDeadline reports whether fn returns a context or a timer that ends by itself.
func SetsDeadline(fn *types.Func) bool {
	return pathOf(fn) == "context" && hasPrefix(fn.Name(), "WithTimeout", "WithDeadline") ||
		pathOf(fn) == "time" && fn.Signature().Recv() == nil && hasPrefix(fn.Name(), "After", "NewTimer")
}

// IsTicker reports whether fn returns something to wait on again and again.
func IsTicker(fn *types.Func) bool {
	return pathOf(fn) == "time" && (fn.Name() == "Tick" || fn.Name() == "NewTicker")
}

// PollsForever reports whether fn calls a condition until it holds, with no limit but that of its context or channel.
func PollsForever(fn *types.Func) bool {
	name := fn.Name()
	return pathOf(fn) == waitPkg && strings.HasPrefix(name, "Poll") &&
		(strings.Contains(name, "Infinite") || strings.Contains(name, "Until") && !strings.HasSuffix(name, "Timeout"))
}

// IsPassTimeout reports whether field limits how long a pass may take.
func IsPassTimeout(field *types.Var) bool {
	return field != nil && field.Name() == "ReconciliationTimeout" && within(pathOf(field), controllerRuntime)
}

// IsOwnerReference reports whether t is metav1.OwnerReference.
func IsOwnerReference(t types.Type) bool { return isNamed(t, metaV1, "OwnerReference") }

// IsFieldSelection reports whether t is client.MatchingFields.
func IsFieldSelection(t types.Type) bool { return isNamed(t, clientPkg, "MatchingFields") }

// IsIndexField reports whether fn registers a field index with a cache.
func IsIndexField(fn *types.Func) bool {
	return fn != nil && fn.Name() == "IndexField" && within(pathOf(fn), controllerRuntime)
}

// IsConditionGetter reports whether fn returns the conditions in an object's status.
func IsConditionGetter(fn *types.Func) bool {
	return strings.HasPrefix(fn.Name(), "Get") && strings.HasSuffix(fn.Name(), "Conditions") && fn.Signature().Params().Len() == 0
}

// ConvertsTime reports whether fn gives its first argument, a time, in another form that keeps the seconds.
func ConvertsTime(fn *types.Func) bool {
	switch fn.Name() {
	case "NewTime", "NewMicroTime", "Rfc3339Copy", "UTC", "Format", "String", "Unix", "Add", "To":
		return within(pathOf(fn), "time", metaV1, "k8s.io/utils/ptr")
	}
	return false
}

// IsDeref reports whether fn returns what its first argument points to, or else its second.
func IsDeref(fn *types.Func) bool {
	return within(pathOf(fn), "k8s.io/utils/ptr", "k8s.io/utils/pointer") && strings.HasSuffix(fn.Name(), "Deref")
}

// IsHistory reports whether the objects of kind are records that never change, and that nobody waits for.
func IsHistory(kind string) bool {
	return IsEvent(kind) || IsBuiltIn(kind) && ShortKind(kind) == "ControllerRevision"
}

// IsDurationFlag reports whether fn, which may be nil, defines a flag whose default is its last argument but one.
func IsDurationFlag(fn *types.Func) bool {
	return fn != nil && within(pathOf(fn), "flag", "github.com/spf13/pflag") &&
		slices.Contains([]string{"Duration", "DurationP", "DurationVar", "DurationVarP"}, fn.Name())
}

// HasNoQueue reports whether pkg is one that commands or admission webhooks are written with.
func HasNoQueue(pkg *types.Package) bool {
	return within(pkg.Path(), "github.com/spf13/cobra", "github.com/urfave/cli", controllerRuntime+"/pkg/webhook")
}

// HasQueue reports whether pkg is one that reconcilers, workers or event handlers are written with.
func HasQueue(pkg *types.Package) bool {
	path := unvendor(pkg.Path())
	return path == controllerRuntime || within(path, reconcilePkg, clientGo+"/util/workqueue", clientGo+"/tools/cache")
}

// IsGenericEvent reports whether t is what a channel source takes, to queue a key.
func IsGenericEvent(t types.Type) bool {
	path, name := nameOf(t)
	return path == controllerRuntime+"/pkg/event" && strings.HasSuffix(name, "GenericEvent")
}
