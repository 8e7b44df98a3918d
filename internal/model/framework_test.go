package model

import "testing"

func TestIsPollingReconciler(t *testing.T) {
	for method, want := range map[string]bool{
		"(*" + crossplane + "/v2/pkg/reconciler/managed.Reconciler).Reconcile": true,
		"(*" + crossplane + "/pkg/ratelimiter.Reconciler).Reconcile":           true,
		"(*example.com/operator.Reconciler).Reconcile":                         false,
	} {
		if IsPollingReconciler(method) != want {
			t.Errorf("%s: want %t", method, want)
		}
	}
}
