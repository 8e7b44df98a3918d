package terminalerror

import (
	"context"
	"errors"
	"fmt"

	"example.com/library"
	"example.com/operator/env"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"knative.dev/pkg/controller"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func get() error { return library.Fetch(env.Ctx, env.Client) }

func permanent(err error) error { return reconcile.TerminalError(fmt.Errorf("giving up: %w", err)) }

func unclassified() error {
	if err := get(); err != nil {
		return reconcile.TerminalError(err) // want `any API error from get is made terminal with reconcile.TerminalError, though it may pass \(terminalerror\)`
	}
	if _, err := env.Lister.Get("name"); err != nil {
		return controller.NewPermanentError(fmt.Errorf("no secret: %v", err)) // want `made terminal with controller.NewPermanentError`
	}
	if err := get(); err != nil {
		return ackerr.NewTerminalError(err) // want `made terminal`
	}
	if err := get(); err != nil {
		return ackerr.SecretNotFound // want `made terminal with errors.SecretNotFound`
	}
	if err := get(); err != nil {
		return permanent(err) // want `made terminal with permanent`
	}
	if err := get(); err != nil {
		return reconcile.TerminalError(errors.New("no secret")) // want `made terminal`
	}
	if err := get(); err != nil {
		return ackerr.NotFound
	}
	if err := env.Do(); err != nil {
		return reconcile.TerminalError(err)
	}
	return ackerr.Terminal
}

func classified() error {
	switch err := get(); {
	case apierrors.IsNotFound(err):
		return reconcile.TerminalError(err) // want `a NotFound error from get`
	case apierrors.IsConflict(err):
		return permanent(err) // want `made terminal with permanent`
	case apierrors.IsTimeout(err):
		return ackerr.Terminal // want `made terminal with errors.Terminal`
	case apierrors.IsInvalid(err), apierrors.IsBadRequest(err):
		return reconcile.TerminalError(err)
	}
	switch err := get(); apierrors.ReasonForError(err) {
	case metav1.StatusReasonNotFound:
		return reconcile.TerminalError(err) // want `made terminal`
	case metav1.StatusReasonInvalid:
		return reconcile.TerminalError(err)
	}
	return nil
}

func terminalIfInvalid(err error) error {
	if apierrors.IsInvalid(err) {
		return reconcile.TerminalError(err)
	}
	return err
}

func markFailed(ctx context.Context, err error) error {
	env.Log.Error(err, "failed for good")
	return env.Client.Update(ctx, &env.App{})
}

func deliberate(ctx context.Context, req ctrl.Request) error {
	if err := env.Client.Get(ctx, req.NamespacedName, &env.App{}); apierrors.IsNotFound(err) {
		return reconcile.TerminalError(err)
	}
	if err := get(); err != nil {
		_ = markFailed(ctx, fmt.Errorf("get: %w", err))
		return reconcile.TerminalError(err)
	}
	return terminalIfInvalid(get())
}
