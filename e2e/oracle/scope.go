package main

import (
	"fmt"
	"slices"
	"strings"
)

// A kind is the type of a variable or result.
type kind string

const (
	none    kind = ""
	value   kind = "reconcile.Result"
	pointer kind = "*reconcile.Result"
	failure kind = "error"
)

// names are few, so that variables often overwrite and shadow each other.
// The first of each kind is that of a named result.
var names = map[kind][]string{
	value:   {"res", "res", "result", "other"},
	pointer: {"ptr", "ptr", "next"},
	failure: {"err", "err", "err", "err2"},
}

type variable struct {
	name string
	kind kind
	read bool
	slot int // a blank line after the declaration, for a use if there is no other
}

// use returns the name of v, for an expression that reads it.
func (v *variable) use() string {
	v.read = true
	return v.name
}

// A writer collects lines of Go, and knows which variables are in scope.
type writer struct {
	lines  []string
	scopes [][]*variable
}

func (w *writer) line(format string, args ...any) {
	w.lines = append(w.lines, fmt.Sprintf(format, args...))
}

// scoped runs body in a new scope. Then it logs each variable that nothing
// reads, as the compiler demands.
func (w *writer) scoped(body func()) {
	w.scopes = append(w.scopes, nil)
	body()
	last := len(w.scopes) - 1
	for _, v := range w.scopes[last] {
		if !v.read {
			w.lines[v.slot] += "log.Print(" + v.name + ")\n"
		}
	}
	w.scopes = w.scopes[:last]
}

// declare adds a variable that the next line declares. A slot must follow that line.
func (w *writer) declare(name string, k kind) *variable {
	v := &variable{name: name, kind: k, slot: len(w.lines) + 1}
	last := len(w.scopes) - 1
	w.scopes[last] = append(w.scopes[last], v)
	return v
}

func (w *writer) slot() { w.line("") }

// lookup returns the variable that name means here, if any, and the depth of its scope.
func (w *writer) lookup(name string) (*variable, int) {
	for depth, scope := range slices.Backward(w.scopes) {
		for _, v := range scope {
			if v.name == name {
				return v, depth
			}
		}
	}
	return nil, -1
}

// visible returns the variables of the given kinds that are not shadowed.
func (w *writer) visible(kinds ...kind) []*variable {
	var vars []*variable
	for _, v := range slices.Concat(w.scopes...) {
		if inner, _ := w.lookup(v.name); inner == v && slices.Contains(kinds, v.kind) {
			vars = append(vars, v)
		}
	}
	return vars
}

// String returns the lines, without the slots that stayed blank.
func (w *writer) String() string {
	var b strings.Builder
	for _, line := range w.lines {
		if line != "" {
			b.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	return b.String()
}
