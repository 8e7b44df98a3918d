package model

import "go/types"

// A Verb is what a call does to an object in the API server.
type Verb uint8

const (
	NoVerb Verb = iota // such as discovery, or a raw request
	VerbGet
	VerbList
	VerbCreate
	VerbUpdate // also a patch or an apply
	VerbEnsure // reads it, and creates or updates it
	VerbStatus // updates its status
	VerbDelete
)

// Reads reports whether v fetches the object.
func (v Verb) Reads() bool { return v == VerbGet || v == VerbList || v == VerbEnsure }

// Writes reports whether v may change the object.
func (v Verb) Writes() bool { return v >= VerbCreate }

// Creates reports whether v makes an object that is missing.
func (v Verb) Creates() bool { return v == VerbCreate || v == VerbEnsure }

// Updates reports whether v changes an object that must be there, or its status.
func (v Verb) Updates() bool { return v == VerbUpdate || v == VerbStatus }

func verbOf(recv, name string) Verb {
	switch subresource := recv == "SubResourceWriter" || recv == "StatusWriter"; {
	case recv == "Result" || recv == "Request" || subresource && name == "Create":
		return NoVerb
	case subresource || name == "UpdateStatus" || name == "ApplyStatus" || name == "PatchStatus":
		return VerbStatus
	case hasPrefix(name, "CreateOr"):
		return VerbEnsure
	case name == "Get":
		return VerbGet
	case name == "List" || name == "Watch":
		return VerbList
	case name == "Create":
		return VerbCreate
	case hasPrefix(name, "Update", "Patch", "Apply"):
		return VerbUpdate
	case hasPrefix(name, "Delete", "Evict"):
		return VerbDelete
	}
	return NoVerb
}

// IsCached reports whether fn, which may be nil, is of controller-runtime's client, whose reads a cache mostly answers.
func IsCached(fn *types.Func) bool { return fn != nil && pathOf(fn) == clientPkg }

// Makes reports whether v creates an object, or updates more of it than its status.
func (v Verb) Makes() bool { return v.Creates() || v == VerbUpdate }
