package setups

import (
	"example.com/operator/env"
	"example.com/operator/setups/shared"
	"reflect"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

func notSpec() predicate.Predicate {
	return predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return reflect.DeepEqual(e.ObjectOld.(*env.App).Spec, e.ObjectNew.(*env.App).Spec)
	}}
}

func statusOfApps(e event.UpdateEvent) bool {
	old, ok := e.ObjectOld.(*env.App)
	if !ok {
		return false
	}
	return differ(old, e.ObjectNew.(*env.App))
}

func differ(a, b *env.App) bool { return a.Status.Ready != b.Status.Ready }

func newWithNew(e event.UpdateEvent) bool {
	return e.ObjectNew.GetGeneration() != e.ObjectNew.GetGeneration()
}

func oneLabel(e event.UpdateEvent) bool {
	return e.ObjectOld.GetLabels()["a"] != e.ObjectNew.GetLabels()["a"]
}

func isApp(o client.Object) bool {
	switch o.(type) {
	case *env.App:
		return true
	}
	return false
}

func predicates(r *R) {
	ctrl.NewControllerManagedBy(nil).For(app, builder.WithPredicates(generation)).Complete(r)                                                                      // want `itself -status -labels -resync$`
	ctrl.NewControllerManagedBy(nil).For(app, builder.WithPredicates(shared.Specs)).Complete(r)                                                                    // want `itself -status -labels -resync$`
	ctrl.NewControllerManagedBy(nil).For(app, builder.WithPredicates(shared.NoUpdates{})).Complete(r)                                                              // want `itself -spec -status -labels -resync$`
	ctrl.NewControllerManagedBy(nil).For(app, builder.WithPredicates(predicate.Or(generation, predicate.LabelChangedPredicate{}))).Complete(r)                     // want `itself -status -resync$`
	ctrl.NewControllerManagedBy(nil).For(app, builder.WithPredicates(generation, predicate.LabelChangedPredicate{})).Complete(r)                                   // want `itself -spec -status -labels -resync$`
	ctrl.NewControllerManagedBy(nil).For(app, builder.WithPredicates(predicate.Or(generation, predicate.Funcs{}))).Complete(r)                                     // want `itself$`
	ctrl.NewControllerManagedBy(nil).For(app, builder.WithPredicates(predicate.Not(generation))).Complete(r)                                                       // want `itself -create -delete -spec$`
	ctrl.NewControllerManagedBy(nil).For(app, builder.WithPredicates(predicate.Funcs{UpdateFunc: statusOfApps})).Complete(r)                                       // want `itself -spec \?status -labels -resync$`
	ctrl.NewControllerManagedBy(nil).For(db, builder.WithPredicates(predicate.Funcs{UpdateFunc: statusOfApps})).Complete(r)                                        // want `itself -spec -status -labels -resync$`
	ctrl.NewControllerManagedBy(nil).For(app, builder.WithPredicates(predicate.Funcs{UpdateFunc: newWithNew})).Complete(r)                                         // want `itself -spec -status -labels -resync$`
	ctrl.NewControllerManagedBy(nil).For(app, builder.WithPredicates(predicate.Funcs{UpdateFunc: oneLabel})).Complete(r)                                           // want `itself -spec -status \?labels -resync$`
	ctrl.NewControllerManagedBy(nil).For(app, builder.WithPredicates(predicate.Funcs{DeleteFunc: func(event.DeleteEvent) bool { return env.Cond() }})).Complete(r) // want `itself \?delete$`
	ctrl.NewControllerManagedBy(nil).For(app, builder.WithPredicates(predicate.NewPredicateFuncs(isApp))).Complete(r)                                              // want `itself$`
	ctrl.NewControllerManagedBy(nil).For(db, builder.WithPredicates(predicate.NewPredicateFuncs(isApp))).Complete(r)                                               // want `itself -create -delete -spec -status -labels -resync$`
}

func callbacks(r *R) {
	b := ctrl.NewControllerManagedBy(nil).For(app) // want `Database mapped \?create -delete -spec -status -labels -resync$`
	b.Watches(db, handler.Funcs{CreateFunc: func(event.CreateEvent) {}}).Complete(r)
}
