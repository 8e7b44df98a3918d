package terminalerror

import (
	"errors"
	"fmt"

	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	kerrors "k8s.io/apimachinery/pkg/util/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func joined(n int) error {
	invalid := reconcile.TerminalError(errors.New("invalid"))
	switch n {
	case 0:
		return errors.Join(invalid, get()) // want `any API error from get is made terminal with errors.Join`
	case 1:
		errs := []error{invalid}
		if err := get(); err != nil {
			errs = append(errs, err)
		}
		return kerrors.NewAggregate(errs) // want `made terminal with errors.NewAggregate`
	case 2:
		return errors.Join(invalid, env.Do())
	case 3:
		return errors.Join(fmt.Errorf("%v", invalid), get())
	}
	return errors.Join(errors.New("invalid"), get())
}

func onlyAPattern() error {
	if err := get(); err != nil && !errors.Is(err, reconcile.TerminalError(nil)) {
		return err
	}
	return nil
}

func byKey(key client.ObjectKey) error { return env.Client.Get(env.Ctx, key, &env.App{}) }

func own(req *ctrl.Request) error {
	return byKey(client.ObjectKey{Namespace: req.Namespace, Name: req.Name})
}

func ownAndOther(req ctrl.Request) error {
	if err := byKey(req.NamespacedName); err != nil {
		return err
	}
	return byKey(client.ObjectKey{Namespace: req.Namespace, Name: "settings"})
}

func notFoundThroughHelpers(req ctrl.Request) error {
	if err := own(&req); apierrors.IsNotFound(err) {
		return reconcile.TerminalError(err)
	}
	if err := ownAndOther(req); apierrors.IsNotFound(err) {
		return reconcile.TerminalError(err) // want `a NotFound error from ownAndOther`
	}
	return nil
}
