package source

import "sigs.k8s.io/controller-runtime/pkg/client"

type Source interface{}

func Kind[T client.Object](cache any, obj T) Source { return nil }
