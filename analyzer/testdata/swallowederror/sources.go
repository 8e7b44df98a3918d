package swallowederror

import (
	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

func lessCommonCalls(pods corev1.PodExpansion, req *rest.Request) (ctrl.Result, error) {
	if _, err := ctrl.CreateOrPatch(env.Ctx, env.Client, &env.Secret{}, nil); err != nil {
		return ctrl.Result{}, nil // want `API error from controllerruntime.CreateOrPatch`
	}
	if err := pods.EvictV1(env.Ctx, nil); err != nil {
		return ctrl.Result{}, nil // want `API error from PodExpansion.EvictV1`
	}
	if err := req.Do().Error(); err != nil {
		return ctrl.Result{}, nil // want `API error from Result.Error`
	}
	if _, err := req.Do().Raw(); err != nil {
		return ctrl.Result{}, nil // want `API error from Result.Raw`
	}
	if err := req.Error(); err != nil {
		return ctrl.Result{}, nil // it was never sent
	}
	return ctrl.Result{}, nil
}

func isMoot(err error) bool {
	return apierrors.IsNotFound(err) || apierrors.HasStatusCause(err, "NamespaceTerminating")
}

func classifiedByCause() (ctrl.Result, error) {
	if err := get(); err != nil && isMoot(err) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}
