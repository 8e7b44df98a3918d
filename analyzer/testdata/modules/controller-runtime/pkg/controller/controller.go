package controller

import (
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type Options struct{ Reconciler reconcile.Reconciler }

type Controller interface{ Watch(source.Source) error }

func New(name string, mgr any, options Options) (Controller, error) { return nil, nil }
