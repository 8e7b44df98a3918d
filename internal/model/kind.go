package model

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// ObjectName names the kind of API object that t points to, as "path.Name".
// It returns "" if t does not settle the kind.
func ObjectName(t types.Type) string {
	// Going by this method makes a struct that embeds an object one of that object's kind.
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, "DeepCopyObject")
	method, ok := member.(*types.Func)
	if !ok {
		return ""
	}
	ptr, ok := types.Unalias(method.Signature().Recv().Type()).(*types.Pointer)
	if !ok {
		return ""
	}
	path, name := nameOf(ptr.Elem())
	if name == "" || within(path, apimachinery) || name == "ObjectReference" { // none of these is a kind
		return ""
	}
	return path + "." + name
}

// KindOf is like [ObjectName], but also sees an object that is no pointer, and the items of a list or a slice.
func KindOf(t types.Type) string {
	if slice, ok := t.Underlying().(*types.Slice); ok {
		t = slice.Elem()
	}
	name := ObjectName(t)
	if items, _, _ := types.LookupFieldOrMethod(t, true, nil, "Items"); items != nil && strings.HasSuffix(name, "List") {
		if slice, ok := items.Type().Underlying().(*types.Slice); ok {
			return ObjectName(slice.Elem())
		}
	}
	return name
}

// IsAnyObject reports whether t stands for an object or a list of any kind.
func IsAnyObject(t types.Type) bool {
	path, name := nameOf(deref(t))
	switch name {
	case "Object", "ObjectList", "Unstructured", "UnstructuredList", "PartialObjectMetadata", "PartialObjectMetadataList":
		return isPlatform(path)
	}
	return false
}

// KindServedBy returns the kind that a typed client, a lister or an informer of client-go is for, or "".
func KindServedBy(t types.Type) string {
	for _, name := range []string{"Get", "List", "Lister", "Create"} {
		member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		if method, ok := member.(*types.Func); ok && method.Signature().Results().Len() > 0 {
			if result := method.Signature().Results().At(0).Type(); name != "Lister" {
				return KindOf(result)
			} else if !types.Identical(result, t) {
				return KindServedBy(result)
			}
		}
	}
	return ""
}

// ReadsCache reports whether t is a cache, or a client that writes too, as the manager's does.
func ReadsCache(t types.Type) bool {
	create, _, _ := types.LookupFieldOrMethod(t, true, nil, "Create")
	return create != nil || isNamed(t, controllerRuntime+"/pkg/cache", "Cache")
}

// ShortKind returns the Name of the kind "path.Name".
func ShortKind(kind string) string { return kind[strings.LastIndexByte(kind, '.')+1:] }

var version = regexp.MustCompile(`/v\d+((alpha|beta)\d+)?\.`)

// SameKind reports whether a and b are one kind, in any of its versions.
func SameKind(a, b string) bool {
	return a != "" && ShortKind(a) == ShortKind(b) && version.ReplaceAllString(a, ".") == version.ReplaceAllString(b, ".")
}

// A Change is a sort of event for an object.
type Change uint8

const (
	Created Change = iota
	Deleted
	SpecChanged // or any field but the metadata and the status
	StatusChanged
	LabelsChanged
	AnnotationsChanged
	FinalizersChanged
	DeletionStarted
	Resynced
	NumChanges
)

func (c Change) String() string {
	return [...]string{"create", "delete", "spec", "status", "labels", "annotations", "finalizers", "deletionTimestamp", "resync"}[c]
}

// ChangeOf returns the change that alters a field of an object or of its metadata.
// It reports false for the fields that no change alters, or that several do.
func ChangeOf(field string) (Change, bool) {
	switch field {
	case "Status":
		return StatusChanged, true
	case "Labels":
		return LabelsChanged, true
	case "Annotations":
		return AnnotationsChanged, true
	case "Finalizers":
		return FinalizersChanged, true
	case "DeletionTimestamp":
		return DeletionStarted, true
	case "TypeMeta", "ObjectMeta", "Kind", "APIVersion", "Name", "Namespace", "UID", "CreationTimestamp", "Generation", "ResourceVersion":
		return 0, false
	}
	return SpecChanged, true
}

// HasGeneration reports whether the API server counts the generations of kind.
func HasGeneration(kind string) bool {
	name := ShortKind(kind)
	switch {
	case strings.HasPrefix(kind, "k8s.io/api/core/"):
		return name == "Pod" || name == "PodTemplate" || name == "ReplicationController"
	case strings.HasPrefix(kind, "k8s.io/api/rbac/"), strings.HasPrefix(kind, "k8s.io/api/coordination/") && name == "Lease":
		return false
	}
	return true
}

// BumpsGeneration reports whether c makes a new generation of an object of kind.
func BumpsGeneration(kind string, c Change) bool {
	switch c {
	case SpecChanged, DeletionStarted:
		return HasGeneration(kind)
	case AnnotationsChanged:
		return SameKind(kind, "k8s.io/api/apps/v1.Deployment")
	case LabelsChanged:
		return SameKind(kind, "k8s.io/api/discovery/v1.EndpointSlice")
	}
	return false
}

func deref(t types.Type) types.Type {
	if ptr, ok := types.Unalias(t).(*types.Pointer); ok {
		return ptr.Elem()
	}
	return t
}

// IsNamespace reports whether kind is that of a Namespace.
func IsNamespace(kind string) bool { return SameKind(kind, "k8s.io/api/core/v1.Namespace") }

// HasContent reports whether an object of kind holds anything that people edit, besides its metadata.
func HasContent(kind string) bool {
	return !IsNamespace(kind) && !SameKind(kind, "k8s.io/api/core/v1.ServiceAccount") && !IsEvent(kind)
}

// IsBuiltIn reports whether Kubernetes itself defines kind.
func IsBuiltIn(kind string) bool { return strings.HasPrefix(kind, "k8s.io/api/") }

// IsFixture reports whether objects of kind are there before, and after, those that name them: a Namespace, or a class such as StorageClass.
func IsFixture(kind string) bool { return IsNamespace(kind) || strings.HasSuffix(kind, "Class") }

// Pod is the kind of that name.
const Pod = "k8s.io/api/core/v1.Pod"

// RunsPods reports whether kind is Pod, or a built-in kind that makes some.
func RunsPods(kind string) bool {
	return IsBuiltIn(kind) && slices.Contains([]string{"Pod", "Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job", "CronJob"}, ShortKind(kind))
}

// RunsOnce reports whether kind is Job or Pod, which a controller mostly makes for one task.
func RunsOnce(kind string) bool {
	return IsBuiltIn(kind) && (ShortKind(kind) == "Job" || ShortKind(kind) == "Pod")
}

// Serves reports whether objects of kind run or route work for as long as they exist.
func Serves(kind string) bool {
	return RunsPods(kind) && !RunsOnce(kind) || IsBuiltIn(kind) && (ShortKind(kind) == "Service" || ShortKind(kind) == "Ingress")
}

// IsClaim reports whether kind is PersistentVolumeClaim, which can hardly be edited, nor deleted while it is in use.
func IsClaim(kind string) bool { return IsBuiltIn(kind) && ShortKind(kind) == "PersistentVolumeClaim" }

// HoldsSettings reports whether kind is Secret or ConfigMap.
func HoldsSettings(kind string) bool {
	return IsBuiltIn(kind) && (ShortKind(kind) == "Secret" || ShortKind(kind) == "ConfigMap")
}
