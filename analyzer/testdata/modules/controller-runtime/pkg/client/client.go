package client

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

type Object interface {
	metav1.Object
	DeepCopyObject() any
}

type (
	ObjectKey      = types.NamespacedName
	GetOption      interface{}
	ListOption     interface{}
	MatchingFields map[string]string
	CreateOption   interface{}
	UpdateOption   interface{}
	DeleteOption   interface{}
)

type Client interface {
	Get(context.Context, ObjectKey, Object, ...GetOption) error
	List(context.Context, Object, ...ListOption) error
	Create(context.Context, Object, ...CreateOption) error
	Update(context.Context, Object, ...UpdateOption) error
	Delete(context.Context, Object, ...DeleteOption) error
	DeleteAllOf(context.Context, Object, ...DeleteOption) error
	Status() SubResourceWriter
}

type SubResourceWriter interface {
	Update(context.Context, Object, ...UpdateOption) error
}

func IgnoreNotFound(err error) error { return err }

type FieldIndexer interface {
	IndexField(context.Context, Object, string, func(Object) []string) error
}

type Reader interface {
	Get(context.Context, ObjectKey, Object, ...GetOption) error
	List(context.Context, Object, ...ListOption) error
}
