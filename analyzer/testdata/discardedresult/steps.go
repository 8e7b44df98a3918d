package discardedresult

import (
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

type change interface{ outcome() ctrl.Result }

type (
	relabel struct{ run func() }
	restart struct{ run func() }
)

func (relabel) outcome() ctrl.Result { return ctrl.Result{} }
func (restart) outcome() ctrl.Result { return ctrl.Result{RequeueAfter: time.Second} }

type changes struct{ list []change }

func noChanges() *changes { return &changes{} }

func (c *changes) relabel() *changes {
	c.list = append(c.list, relabel{})
	return c
}

func (c *changes) restart() *changes {
	c.list = append(c.list, restart{})
	return c
}

func (c *changes) both() *changes { return c.relabel().restart() }

func commit(c *changes) ctrl.Result {
	for _, one := range c.list {
		if res := one.outcome(); !res.IsZero() {
			return res
		}
	}
	return ctrl.Result{}
}

func commitEach(list ...change) ctrl.Result {
	for _, one := range list {
		if res := one.outcome(); !res.IsZero() {
			return res
		}
	}
	return ctrl.Result{}
}

func commitOne(one change) ctrl.Result { return one.outcome() }

func commitBoth(first, second change) ctrl.Result {
	if res := first.outcome(); !res.IsZero() {
		return res
	}
	return second.outcome()
}

func commitOrWait(one change, busy bool) ctrl.Result {
	if busy {
		return ctrl.Result{RequeueAfter: time.Second}
	}
	return one.outcome()
}

func quietSteps() ctrl.Result {
	commit(noChanges().relabel())
	c := noChanges()
	commit(c.relabel().relabel())
	commitEach(relabel{}, relabel{})
	commitOne(relabel{})
	return ctrl.Result{}
}

func loudSteps(given *changes, busy bool) ctrl.Result {
	commit(noChanges().restart().relabel()) // want `Result of commit is discarded`
	commit(noChanges().both().relabel())    // want `Result of commit is discarded`
	commit(given.relabel())                 // want `Result of commit is discarded`
	commitEach(relabel{}, restart{})        // want `Result of commitEach is discarded`
	commitOne(restart{})                    // want `Result of commitOne is discarded`
	commitBoth(relabel{}, restart{})        // want `Result of commitBoth is discarded`
	commitBoth(relabel{}, given.list[0])    // want `Result of commitBoth is discarded`
	commitOrWait(relabel{}, busy)           // want `Result of commitOrWait is discarded`
	return ctrl.Result{}
}
