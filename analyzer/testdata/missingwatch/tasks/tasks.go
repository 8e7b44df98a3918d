package tasks

import (
	"context"
	"time"

	"example.com/operator/env"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var (
	app  = &env.App{}
	done = ctrl.Result{}
)

func create(obj client.Object) error {
	if err := ctrl.SetControllerReference(app, obj, nil); err != nil {
		return err
	}
	return env.Client.Create(env.Ctx, obj)
}

func pollsItsPod() {
	ctrl.NewControllerManagedBy(nil).For(app).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		pod := &corev1.Pod{}
		if err := create(pod); err != nil {
			return done, err
		}
		if err := env.Client.Get(ctx, env.Key, pod); err != nil {
			return done, err
		}
		if pod.Status.Phase != "Running" {
			return ctrl.Result{RequeueAfter: time.Second}, nil
		}
		return done, env.Do()
	}))
}

func leavesItsPod() {
	ctrl.NewControllerManagedBy(nil).For(app).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Pod is given an owner`
		return done, create(&corev1.Pod{})
	}))
}

func claimsWhatItLists() {
	ctrl.NewControllerManagedBy(nil).For(app).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		list := &env.DatabaseList{}
		if err := env.Client.List(ctx, list); err != nil {
			return done, err
		}
		db := &list.Items[0]
		if err := ctrl.SetControllerReference(app, db, nil); err != nil {
			return done, err
		}
		return done, env.Client.Update(ctx, db)
	}))
}
