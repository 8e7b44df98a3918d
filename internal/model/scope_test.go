package model

import "testing"

func TestScopeOf(t *testing.T) {
	const reconcile = "sigs.k8s.io/controller-runtime/pkg/reconcile"
	for _, test := range []struct {
		name string
		pkg  Package
		want Scope
	}{
		{"standard library", Package{Path: "os", Imports: []string{"errors"}}, Declarations},
		{"controller-runtime itself", Package{Path: controllerRuntime, Module: controllerRuntime, Version: "v1", Imports: []string{reconcile}}, Declarations},
		{"operator under k8s.io", Package{Path: "k8s.io/api-operator", Module: "m", Imports: []string{reconcile}}, Everything},
		{"vendored import", Package{Path: "p", Imports: []string{"p/vendor/" + reconcile}}, Everything},
		{"indirect import", Package{Path: "p", Module: "m", Version: "v1", ImportsEverything: true}, Everything},
		{"own code", Package{Path: "p", Module: "m", Imports: []string{"net/http"}}, ErrorHelpers},
		{"error library", Package{Path: "p", Module: "m", Version: "v1", Imports: []string{"fmt", "strings"}}, ErrorHelpers},
		{"other library", Package{Path: "p", Module: "m", Version: "v1", Imports: []string{"fmt", "net/http"}}, Declarations},
	} {
		if got := ScopeOf(test.pkg); got != test.want {
			t.Errorf("%s: got scope %d, want %d", test.name, got, test.want)
		}
	}
}
