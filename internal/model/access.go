package model

import (
	"go/types"
	"slices"
	"strings"
)

// An Access is what a function with no body in view may write through one argument.
type Access uint8

const (
	ReadOnly       Access = iota
	WritesMetadata        // only the fields of [IsManagedMetadata]
	WritesAll
)

// AccessOf returns what fn, which the table knows as api, may write through its receiver or a parameter.
func AccessOf(fn *types.Func, api API, param *types.Var) Access {
	role, receiver, name := api.Role, param == fn.Signature().Recv(), fn.Name()
	switch {
	case IsContext(param.Type()), role != Unknown && (receiver || !role.CallsAPI() && role != SetOwner && role != SetController):
		return ReadOnly
	case api.Verb.Reads() || name == "Into":
		return WritesAll
	case name == "DeepCopyInto" && !receiver:
		return WritesAll
	case hasPrefix(name, "Get", "Is", "Has", "Contains", "Equal", "Deep", "Len", "String", "Find", "Deref"):
		return ReadOnly
	case role != Unknown || isPlatform(pathOf(fn)) && isObjectInterface(param.Type()) && !receiver:
		return WritesMetadata // the server echoes the rest, and a helper knows of no more
	}
	return WritesAll
}

func isObjectInterface(t types.Type) bool {
	path, name := nameOf(t)
	return name == "Object" && isPlatform(path)
}

// IsManagedMetadata reports whether a write to the API, or a helper such as
// AddFinalizer, can change this field of the object that it is given.
func IsManagedMetadata(field string) bool {
	switch field {
	case "Finalizers", "OwnerReferences", "ResourceVersion", "Generation", "UID", "CreationTimestamp":
		return true
	}
	return false
}

func hasPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
