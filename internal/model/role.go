package model

import (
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
	Wrap         // wraps its error arguments; nil if they all are
	MakeTerminal // returns a non-nil error that is not retried
	NewAPIError  // returns an API error with the given Reason
	TestReason   // reports whether its error has the given Reason
	IgnoreReason // returns nil if its error has the given Reason, else the error
	TestIs       // errors.Is
	TestAs       // errors.As
	Describe     // returns the text or the reason of its error
	MatchText    // reports whether its first argument contains the second

	// Results and control.
	IsZero  // Result.IsZero
	Pointer // returns a pointer to a copy of its argument
	Log     // only prints or formats its arguments
	Exit    // does not return
	Sleep   // waits

	// The API server.
	Read    // fetches an object
	Create  // creates an object, and fails if it exists
	Request // any other call that can return an API error

	// Workqueues.
	QueueGet
	QueueDone
	QueueForget
	QueueAdd // at once or after a delay
	QueueAddRateLimited
	QueueNumRequeues

	// Ownership and watches.
	SetOwner     // makes its first argument the owner of its second
	NewOwnerRef  // returns a reference to its first argument as an owner
	SetOwnerRefs // replaces the owner references of its receiver
	BuilderNew
	BuilderFor
	BuilderWatch // Owns, Watches and their variants
	BuilderOption
	BuilderComplete
	BuilderBuild // returns the controller, which can be given more watches
	KindSource   // returns a source of events for its object argument
)

// CallsAPI reports whether r can return an API error.
func (r Role) CallsAPI() bool { return r == Read || r == Create || r == Request }

// An API is one entry of the table of known functions.
type API struct {
	Role   Role
	Reason string // of an API error, such as "NotFound"
}

// Lookup returns what is known of fn.
func Lookup(fn *types.Func) API {
	path, recv, name := pathOf(fn), receiverName(fn), fn.Name()
	if role := byName(path, name); role != Unknown {
		api := API{Role: role}
		if role == IgnoreReason {
			api.Reason = strings.TrimPrefix(name, "Ignore")
		}
		return api
	}
	if path == apiErrors && recv == "" {
		if reason, ok := strings.CutPrefix(name, "Is"); ok {
			return API{TestReason, canonicalReason(reason)}
		}
		if reason, ok := strings.CutPrefix(name, "New"); ok {
			return API{NewAPIError, canonicalReason(reason)}
		}
	}
	return API{Role: byShape(fn, path, recv)}
}

// byShape recognises the families that are too large or too open to list:
// loggers, and the clients and listers generated for every API group.
func byShape(fn *types.Func, path, recv string) Role {
	sig, name := fn.Signature(), fn.Name()
	results := sig.Results()
	if name == "Error" && sig.Recv() != nil && sig.Params().Len() == 0 && results.Len() == 1 {
		return Describe
	}
	if isLogger(path) {
		for _, prefix := range []string{"Fatal", "Panic", "Exit"} {
			if strings.HasPrefix(name, prefix) {
				return Exit
			}
		}
		return Log
	}

	// Code with a body speaks for itself.
	abstract := sig.Recv() != nil && types.IsInterface(sig.Recv().Type())
	if !abstract && !isPlatform(path) || results.Len() == 0 || !IsError(results.At(results.Len()-1).Type()) {
		return Unknown
	}
	if strings.HasSuffix(recv, "Lister") && results.Len() == 2 && isListerMethod(name, sig) {
		return Read
	}
	if sig.Recv() != nil && (takesOptions(sig) || takesObject(sig) || within(path, clientGo+"/discovery")) {
		switch name {
		case "Get":
			return Read
		case "Create":
			return Create
		}
		return Request
	}
	return Unknown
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
	return params.Len() == 3 && isNamed(params.At(1).Type(), apimachinery+"/pkg/types", "NamespacedName") &&
		(isNamed(last, clientPkg, "Object") || isNamed(last, apimachinery+"/pkg/runtime", "Object"))
}

// IsPrintLike reports whether sig is that of a logging wrapper:
// it takes anything and returns nothing.
func IsPrintLike(sig *types.Signature) bool {
	if !sig.Variadic() || sig.Results().Len() > 0 {
		return false
	}
	slice, ok := sig.Params().At(sig.Params().Len() - 1).Type().(*types.Slice)
	if !ok {
		return false
	}
	iface, ok := slice.Elem().Underlying().(*types.Interface)
	return ok && iface.Empty()
}
