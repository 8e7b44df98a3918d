package source

import (
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

type Source interface{}

func Kind[T client.Object](cache any, obj T, h handler.EventHandler, p ...predicate.Predicate) Source {
	return nil
}

func Channel(events any) Source { return nil }
