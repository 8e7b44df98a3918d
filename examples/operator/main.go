// The operator command serves each labelled ConfigMap as a static web site.
//
// It has five bugs on purpose, for reconcilelint to find; see README.md.
package main

import (
	"log"
	"log/slog"

	"github.com/go-logr/logr"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	ctrl.SetLogger(logr.FromSlogHandler(slog.Default().Handler()))

	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatalf("creating the manager: %v", err)
	}
	r := &SiteReconciler{Client: mgr.GetClient()}
	if err := r.SetupWithManager(mgr); err != nil {
		log.Fatalf("creating the controller: %v", err)
	}
	if err := (&AddressReconciler{Client: mgr.GetClient()}).SetupWithManager(mgr); err != nil {
		log.Fatalf("creating the controller: %v", err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatalf("running the manager: %v", err)
	}
}
