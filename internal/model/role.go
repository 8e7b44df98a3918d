package model

import (
	"cmp"
	"go/types"
	"strings"
)

// A Role is what a function outside the analysed code is known to do.
type Role uint8

const (
	Unknown Role = iota

	// Errors.
	NewError     // returns a non-nil error that wraps nothing
	FormatError  // returns a non-nil error that wraps the operands of %w
	Enclose      // returns a non-nil error that wraps its first
	Wrap         // wraps its first error; nil if that is
	Strip        // like Wrap, but a test may find another kind in the result
	Join         // wraps all its errors; nil if they all are
	Aggregate    // like Join, but only errors.Is looks inside
	Collect      // like Join, but never nil, even if it holds no error
	ErrorOrNil   // returns nil for a collection that holds no error
	MakeTerminal // returns a non-nil error that is not retried
	MakeRequeue  // returns a non-nil error that asks for a requeue, with no backoff
	MakeEvent    // returns a non-nil error that counts as success
	NewAPIError  // returns an API error with the given Reason, if any
	TestReason   // reports whether its error has the given Reason, or is of some other kind
	IgnoreReason // returns nil if its error has the given Reason, else the error
	TestIs       // errors.Is
	TestAs       // errors.As
	Describe     // returns the text or the reason of its error, or that text in another case
	MatchText    // reports whether its first argument contains the second

	// Results and control.
	IsZero  // Result.IsZero
	Pointer // returns a pointer to a copy of its argument
	Log     // only prints or formats its arguments
	Exit    // does not return
	Sleep   // waits

	// The API server.
	Read       // fetches an object
	Create     // creates an object, and fails if it exists
	ListerRead // reads a lister's store; fails only with the given Reason, if any
	CacheRead  // reads an object other than the one that a handler is given; fails until that is in the cache
	Request    // any other call that can return an API error

	// Workqueues.
	QueueGet
	QueueDone
	QueueForget
	QueueAdd // at once or after a delay
	QueueAddRateLimited
	QueueNumRequeues

	// Ownership.
	SetOwner         // makes its first argument an owner of its second
	SetController    // or its controller
	NewControllerRef // returns a reference to its first argument as a controller

	// Setting up a controller. The arguments are told apart by their [Part].
	NewController // starts a builder chain, or is controller.New
	For
	Owns
	Watches // any other way to add a watch to a builder or a controller
	WithEventFilter
	WithName
	WithOptions // changes nothing that wakes the controller
	Complete    // gives a builder its reconciler
	KindSource  // returns a source of events for its object
	Bundle      // returns an option that holds its predicates
	And
	Or
	Not
	TestObject      // returns a predicate that applies its function to the new object
	ForOwner        // returns a handler that queues the owners
	ForMapped       // returns a handler that queues what its function returns
	OnlyController  // returns the option that limits ForOwner to the controlling owner
	APIReader       // returns a reader with no cache
	AddEventHandler // adds a watch to an informer
	InformerFactory // takes the period of its informers' resyncs
)

// CallsAPI reports whether r can return an API error.
func (r Role) CallsAPI() bool {
	return r == Read || r == ListerRead || r == CacheRead || r == Create || r == Request
}

// An API is one entry of the table of known functions.
type API struct {
	Role   Role
	Reason string // of an API error, such as "NotFound"
	Verb   Verb   // of a call to the API

	// Of a [Signal].
	Framework *Framework
	Fragile   bool
}

// Lookup returns what is known of fn.
func Lookup(fn *types.Func) API {
	api := lookup(fn, pathOf(fn), receiverName(fn), fn.Name())
	if api.Role.CallsAPI() {
		api.Verb = verbOf(receiverName(fn), fn.Name())
	}
	return api
}

func lookup(fn *types.Func, path, recv, name string) API {
	if role, ok := byName(path, recv, name); ok {
		api := API{Role: role}
		if role == IgnoreReason {
			api.Reason = strings.TrimPrefix(name, "Ignore")
		}
		return api
	}
	if api := cmp.Or(SignalOf(fn), wranglerAPI(fn)); api.Role != Unknown {
		return api
	}
	if path == apiErrors && recv == "" {
		if reason, ok := strings.CutPrefix(name, "Is"); ok {
			return API{Role: TestReason, Reason: reasonOf(reason)}
		}
		if reason, ok := strings.CutPrefix(name, "New"); ok {
			return API{Role: NewAPIError, Reason: reasonOf(reason)}
		}
	}
	api := API{Role: byShape(fn, path, recv)}
	if api.Role == ListerRead && name == "Get" {
		api.Reason = "NotFound"
	}
	return api
}

// byShape recognises the families that are too large or too open to list:
// loggers, and the clients and listers generated for every API group.
func byShape(fn *types.Func, path, recv string) Role {
	sig, name := fn.Signature(), fn.Name()
	results := sig.Results()
	if name == "Error" && sig.Recv() != nil && sig.Params().Len() == 0 && results.Len() == 1 {
		return Describe
	}
	abstract := sig.Recv() != nil && types.IsInterface(sig.Recv().Type())
	logs := isLogger(path) && !strings.Contains(strings.ToLower(name), "scan") && recv != "EventSink"
	if hasPrefix(name, "Fatal", "Panic", "Exit") && (logs || abstract && IsPrintLike(sig)) {
		return Exit
	}
	if logs {
		return Log
	}

	if strings.HasPrefix(name, "New") && strings.Contains(name, "SharedInformerFactory") {
		return InformerFactory
	}

	// Code with a body speaks for itself.
	if !abstract && !isPlatform(path) || results.Len() == 0 || !IsError(results.At(results.Len()-1).Type()) {
		return Unknown
	}
	if strings.HasSuffix(recv, "Lister") && results.Len() == 2 && isListerMethod(name, sig) {
		return ListerRead
	}
	if sig.Recv() != nil && (takesOptions(sig) || takesObject(sig)) {
		switch name {
		case "Get":
			return Read
		case "Create":
			return Create
		}
		return Request
	}
	// Such as EvictV1 and ServerPreferredResources, but no constructor.
	if within(path, clientGo+"/kubernetes/typed", clientGo+"/discovery") && (sig.Recv() != nil || strings.HasPrefix(name, "Server")) {
		return Request
	}
	return Unknown
}

// OnlyMakesError reports whether fn, which has no body in view and returns an error alone,
// looks like a function that makes or fetches one, rather than one that does work which can fail.
func OnlyMakesError(fn *types.Func) bool {
	sig, name := fn.Signature(), fn.Name()
	if !types.Identical(sig.Results().At(0).Type(), types.Universe.Lookup("error").Type()) {
		return true
	}
	if fn.Pkg() == nil || strings.Contains(fn.Pkg().Name(), "err") || strings.Contains(name, "Err") {
		return true
	}
	return hasPrefix(name, "New", "Wrap", "Unwrap", "Cause", "Fail") || takesAnything(sig)
}

func isListerMethod(name string, sig *types.Signature) bool {
	if sig.Params().Len() != 1 {
		return false
	}
	param := sig.Params().At(0).Type()
	if name == "List" {
		return isNamed(param, apimachinery+"/pkg/labels", "Selector")
	}
	return name == "Get" && types.Identical(param, types.Typ[types.String])
}

// takesOptions recognises the methods of client-go's typed and dynamic clients.
func takesOptions(sig *types.Signature) bool {
	for param := range sig.Params().Variables() {
		if path, name := nameOf(param.Type()); path == metaV1 && strings.HasSuffix(name, "Options") {
			return true
		}
	}
	return false
}

// takesObject recognises the methods of controller-runtime's client,
// also where an interface of the user's declares them again.
func takesObject(sig *types.Signature) bool {
	params := sig.Params()
	if params.Len() < 2 || !IsContext(params.At(0).Type()) {
		return false
	}
	last := params.At(params.Len() - 1).Type()
	if slice, ok := last.(*types.Slice); ok && sig.Variadic() {
		path, name := nameOf(slice.Elem())
		return path == clientPkg && strings.HasSuffix(name, "Option")
	}
	// Get had no options before v0.13.
	return params.Len() == 3 && IsKey(params.At(1).Type()) &&
		(isNamed(last, clientPkg, "Object") || isNamed(last, apimachinery+"/pkg/runtime", "Object"))
}

// IsPrintLike reports whether sig is that of a logging wrapper:
// it takes anything and returns nothing.
func IsPrintLike(sig *types.Signature) bool { return sig.Results().Len() == 0 && takesAnything(sig) }

func takesAnything(sig *types.Signature) bool {
	if !sig.Variadic() {
		return false
	}
	slice, ok := sig.Params().At(sig.Params().Len() - 1).Type().(*types.Slice)
	if !ok {
		return false
	}
	iface, ok := slice.Elem().Underlying().(*types.Interface)
	return ok && iface.Empty()
}
