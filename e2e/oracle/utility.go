package main

import (
	"fmt"
	"slices"
	"strings"
)

// utilities are the helpers that take Results and errors.
var utilities = map[string]string{
	"First": `(a, b reconcile.Result) reconcile.Result {
		if !a.IsZero() { return a }
		return b
	}`,
	// A flip stands for comparing the delays, which the linter does not claim to do.
	"Lowest": `(a, b reconcile.Result) reconcile.Result {
		switch {
		case a.IsZero(): return b
		case b.IsZero(), a.Requeue: return a
		case b.Requeue, env.Flip(): return b
		}
		return a
	}`,
	// A faulty merge: it loses b if that has only Requeue.
	"Delayed": `(a, b reconcile.Result) reconcile.Result {
		if b.RequeueAfter > 0 { return b }
		return a
	}`,
	"Both": `(res reconcile.Result, err error) (reconcile.Result, error) {
		log.Print(res, err)
		return res, err
	}`,
	"Report": `(res reconcile.Result, err error) (reconcile.Result, error) {
		if err != nil && !res.IsZero() {
			log.Print(err)
			return res, nil
		}
		return res, err
	}`,
	"RetryWith": `(err error) (reconcile.Result, error) {
		return reconcile.Result{RequeueAfter: time.Minute}, err
	}`,
	"Wrap": `(err error) error {
		if err == nil { return nil }
		return fmt.Errorf("wrapped: %w", err)
	}`,
}

// utility returns a call of one of the utilities.
func (g *generator) utility(name string, args ...string) string {
	if !slices.Contains(*g.utilities, name) {
		*g.utilities = append(*g.utilities, name)
	}
	if g.pkg != library {
		name = library + "." + name
	}
	return fmt.Sprintf("%s%d(%s)", name, g.number, strings.Join(args, ", "))
}
