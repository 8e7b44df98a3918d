package passes

import (
	"context"
	"time"

	"example.com/library"
	"example.com/operator/env"
	"example.com/operator/missingwatch/steps"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var (
	app  = &env.App{}
	done = ctrl.Result{}
)

type holder struct{ owner client.Object }

func refer(app *env.App) metav1.OwnerReference {
	return metav1.OwnerReference{Name: app.Name, UID: app.UID}
}

func adopt(obj metav1.Object, ref metav1.OwnerReference) {
	obj.SetOwnerReferences([]metav1.OwnerReference{ref})
}

func (h *holder) own() error { return ctrl.SetControllerReference(h.owner, &env.Secret{}, nil) }

func literal() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Secret is given an owner of type App, but`
		adopt(&env.Secret{}, refer(app))
		return done, nil
	}))
}

func looseMetadata() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Secret is given an owner of type App, but`
		meta := metav1.ObjectMeta{OwnerReferences: []metav1.OwnerReference{refer(app)}}
		return done, env.Client.Create(ctx, &env.Secret{ObjectMeta: meta})
	}))
}

func inHelper() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Secret is given an owner of type App, but`
		return done, (&holder{app}).own()
	}))
}

func behindInterface() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Secret is given an owner of type App, but`
		return done, steps.NewSecrets().Run(app)
	}))
}

func noController() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Database{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `that is not its controller, so Owns\(Database\) never wakes it`
		return done, controllerutil.SetOwnerReference(app, &env.Database{}, nil)
	}))
}

func everyOwner() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Database{}, builder.MatchEveryOwner).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return done, controllerutil.SetOwnerReference(app, &env.Database{}, nil)
	}))
}

func polled() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		config := &env.ConfigMap{}
		if err := ctrl.SetControllerReference(app, config, nil); err != nil {
			return done, err
		}
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}))
}

func notReached() error { return ctrl.SetControllerReference(app, &library.Certificate{}, nil) }

func asController(app *env.App) metav1.OwnerReference {
	ref := refer(app)
	ref.Controller = new(true)
	return ref
}

func later() (ctrl.Result, error) { return ctrl.Result{RequeueAfter: time.Minute}, nil }

func madeController() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Database{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		adopt(&env.Database{}, asController(app))
		return done, nil
	}))
}

func pollsAtItsEnd() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if env.Cond() || env.Cond() {
			return done, nil
		}
		adopt(&env.Secret{}, refer(app))
		return later()
	}))
}
