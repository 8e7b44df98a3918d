package controllerruntime

import (
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type (
	Result  = reconcile.Result
	Request = reconcile.Request
)

var (
	NewControllerManagedBy = builder.ControllerManagedBy
	CreateOrPatch          = controllerutil.CreateOrUpdate
	SetControllerReference = controllerutil.SetControllerReference
)
