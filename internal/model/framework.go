package model

import (
	"go/types"
	"slices"
	"strings"
)

// A Framework is a library that calls an operator's code, and decides by its error whether to call again.
// Any error that its row does not name is retried with backoff.
type Framework struct {
	Name    string
	Entries []Entry
	Signals []Signal

	// Forwards says that controller-runtime gets the errors that it does not know, and so sees a TerminalError.
	Forwards bool
	// RetriesConflict says that a Conflict is retried even inside an error that ends the retries.
	RetriesConflict bool
	// Polls says that every pass which succeeds is followed by another.
	Polls bool
	// Reconcilers is the module of the reconcilers that it offers to controller-runtime, if Polls holds for those too.
	Reconcilers string
}

// An Entry describes the functions that a framework calls.
type Entry struct {
	Methods []string // with one of these names,
	Package string   // if the signature names a type of this package;
	GivenTo []string // or else what is given to a method with one of these names, of this package or of wrangler's shape
}

// A Signal is a function, a variable or a type whose errors mean more than "try again".
type Signal struct {
	Package, Name string
	Role          Role // MakeTerminal, MakeRequeue or MakeEvent
	// Fragile says that the framework tests for it with == or a type assertion, so that any wrap hides it.
	Fragile bool
}

const (
	ack        = "github.com/aws-controllers-k8s/runtime/pkg"
	crossplane = "github.com/crossplane/crossplane-runtime"
	fluxErrors = "github.com/fluxcd/source-controller/internal/error"
	gardener   = "github.com/gardener/gardener"
	knative    = "knative.dev/pkg"
	wrangler   = "github.com/rancher/wrangler"
)

// ControllerRuntime is the framework of any function that returns a Result.
var ControllerRuntime = &frameworks[0]

// The workers of client-go have no row: what they retry is in their own code, which is read.
var frameworks = []Framework{
	{
		Name: "controller-runtime", Forwards: true,
		Signals: []Signal{{reconcilePkg, "TerminalError", MakeTerminal, false}},
	},
	{
		Name: "knative", RetriesConflict: true,
		Entries: []Entry{{Methods: []string{"ReconcileKind", "FinalizeKind", "ObserveKind"}, Package: knative + "/reconciler"}},
		Signals: []Signal{
			{knative + "/controller", "NewPermanentError", MakeTerminal, false},
			{knative + "/controller", "NewSkipKey", MakeTerminal, false},
			{knative + "/controller", "NewRequeueAfter", MakeRequeue, false},
			{knative + "/controller", "NewRequeueImmediately", MakeRequeue, false},
			{knative + "/reconciler", "NewEvent", MakeEvent, true},
		},
	},
	{
		Name: "ACK", Forwards: true,
		Entries: []Entry{{Methods: []string{"ReadOne", "Create", "Update", "Delete"}, Package: ack + "/types"}},
		Signals: []Signal{
			{ack + "/errors", "Terminal", MakeTerminal, true},
			// The generated code of a manager turns these three into Terminal.
			{ack + "/errors", "NewTerminalError", MakeTerminal, false},
			{ack + "/errors", "SecretNotFound", MakeTerminal, true},
			{ack + "/errors", "SecretTypeNotSupported", MakeTerminal, true},
			{ack + "/requeue", "NeededAfter", MakeRequeue, false},
		},
	},
	{
		Name:    "library-go", // its SyntheticRequeueError only lowers the logging
		Entries: []Entry{{GivenTo: []string{"WithSync"}, Package: "github.com/openshift/library-go/pkg/controller/factory"}},
	},
	{
		Name:    "wrangler",
		Entries: []Entry{{GivenTo: []string{"OnChange", "OnRemove"}, Package: wrangler}},
		Signals: []Signal{
			{wrangler, "ErrSkip", MakeTerminal, false},
			{"github.com/rancher/lasso/pkg/controller", "ErrIgnore", MakeTerminal, false},
		},
	},
	{
		Name: "crossplane", Polls: true, Reconcilers: crossplane,
		Entries: []Entry{{Methods: []string{"Observe", "Create", "Update", "Delete"}, Package: crossplane}},
	},
	{
		Name: "flux", // its entry is a plain Reconcile, and its steps return a carrier
		Signals: []Signal{
			{fluxErrors, "NewStalling", MakeTerminal, true},
			{fluxErrors, "Waiting", MakeRequeue, true},
		},
	},
	{
		Name: "gardener", Forwards: true,
		Entries: []Entry{{Methods: []string{"Reconcile", "Delete", "ForceDelete", "Restore", "Migrate"}, Package: gardener + "/pkg/apis/extensions"}},
		Signals: []Signal{{gardener + "/pkg/controllerutils/reconciler", "RequeueAfterError", MakeRequeue, true}},
	},
}

// IsPollingReconciler reports whether the method with the given full name is the reconciler of a framework that polls.
func IsPollingReconciler(method string) bool {
	return slices.ContainsFunc(frameworks, func(f Framework) bool {
		return f.Reconcilers != "" && strings.HasPrefix(strings.TrimLeft(method, "(*"), f.Reconcilers+"/")
	})
}

// SignalOf returns what obj, which may be nil, means to a framework. The role is Unknown if it means nothing.
func SignalOf(obj types.Object) API {
	for i, f := range frameworks {
		for _, s := range f.Signals {
			if obj != nil && obj.Name() == s.Name && within(pathOf(obj), s.Package) {
				return API{Role: s.Role, Framework: &frameworks[i], Fragile: s.Fragile}
			}
		}
	}
	return API{}
}

// CallerOf returns the framework that calls the method fn, or nil.
func CallerOf(fn *types.Func) *Framework {
	sig := fn.Signature()
	params, results := slices.Collect(sig.Params().Variables()), slices.Collect(sig.Results().Variables())
	if sig.Recv() == nil || !IsOperation(sig) || IsResult(results[0].Type()) {
		return nil
	}
	return findFramework(func(e Entry) bool {
		// The framework's own wrappers and stand-ins are not the operator's.
		return slices.Contains(e.Methods, fn.Name()) && !within(pathOf(fn), e.Package) && slices.ContainsFunc(slices.Concat(params[1:min(3, len(params))], results), func(v *types.Var) bool {
			path, _ := nameOf(deref(v.Type()))
			return within(path, e.Package)
		})
	})
}

// Registers returns the framework that calls the function which the method fn is given, or nil.
func Registers(fn *types.Func) *Framework {
	return findFramework(func(e Entry) bool {
		return slices.Contains(e.GivenTo, fn.Name()) && (within(pathOf(fn), e.Package) || e.Package == wrangler && hasMethods(fn, "OnChange", "EnqueueAfter"))
	})
}

func findFramework(fits func(Entry) bool) *Framework {
	if i := slices.IndexFunc(frameworks, func(f Framework) bool { return slices.ContainsFunc(f.Entries, fits) }); i >= 0 {
		return &frameworks[i]
	}
	return nil
}

// Honours reports whether f acts on a signal of another framework, or of its own.
func (f *Framework) Honours(other *Framework) bool {
	return f == other || f.Forwards && other == ControllerRuntime
}

// wranglerAPI recognises the interfaces that wrangler declares, or generates for each kind.
func wranglerAPI(fn *types.Func) API {
	sig, name := fn.Signature(), fn.Name()
	if sig.Params().Len() == 0 || IsContext(sig.Params().At(0).Type()) {
		return API{}
	}
	switch {
	case (name == "Enqueue" || name == "EnqueueAfter") && hasMethods(fn, "OnChange", "EnqueueAfter"):
		return API{Role: QueueAdd}
	case name == "Get" && hasMethods(fn, "AddIndexer", "GetByIndex"):
		return API{Role: CacheRead}
	case name == "Create" && hasMethods(fn, "Update", "Patch", "Watch"):
		return API{Role: Create}
	case hasPrefix(name, "Update", "Patch", "Delete") && hasMethods(fn, "Create", "Update", "Patch", "Watch"):
		return API{Role: Request}
	}
	return API{}
}

// hasMethods reports whether fn is a method of an interface that has all of names.
func hasMethods(fn *types.Func, names ...string) bool {
	t := ReceiverType(fn)
	return t != nil && types.IsInterface(t) && !slices.ContainsFunc(names, func(name string) bool {
		obj, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
		return obj == nil
	})
}
