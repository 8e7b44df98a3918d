package controller

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
)

// An Exit is a return after which nothing is queued.
type Exit struct {
	At       finding.Position
	When     string // its condition, in the words of the code; "" if it has none
	Wait     effect.Wait
	Terminal bool     // it returns a terminal error
	Through  []string // the functions whose results it returns, if any

	// Unwoken is what it waits for that no watch reports. Only [View.ExitsOf] sets it.
	Unwoken []effect.Awaited
}

// ExitsOf returns the ways in which a pass of c ends with nothing queued, first those that nothing wakes.
func (v *View) ExitsOf(c *Controller) []Exit {
	var exits []Exit
	seen := make(map[string]bool)
	var visit func(fn, when string)
	visit = func(fn, when string) {
		if seen[fn] {
			return
		}
		seen[fn] = true
		for _, e := range v.Exits[fn] {
			e.When = cmp.Or(e.When, when)
			if len(e.Through) == 0 || slices.ContainsFunc(e.Through, func(callee string) bool { return len(v.Exits[callee]) == 0 }) {
				e.Unwoken = c.unwoken(e.Wait)
				exits = append(exits, e)
				continue
			}
			for _, callee := range e.Through {
				visit(callee, e.When)
			}
		}
	}
	entries := c.Entries
	if len(c.Handlers) > 0 {
		entries = c.Handlers
	}
	for _, entry := range entries {
		visit(entry, "")
	}
	slices.SortFunc(exits, func(a, b Exit) int {
		return cmp.Or(min(len(b.Unwoken), 1)-min(len(a.Unwoken), 1), a.At.Compare(b.At))
	})
	return exits
}

func (c *Controller) unwoken(w effect.Wait) []effect.Awaited {
	if !c.IsComplete() || w.Cause != effect.Objects {
		return nil
	}
	return slices.DeleteFunc(c.awaited(w), func(a effect.Awaited) bool {
		waker, _ := c.waker(a)
		return waker != nil || a.Kind == effect.AnyKind || a.Guessed
	})
}
