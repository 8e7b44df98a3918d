// Package rules has a faulty controller for each shape that a wake-up rule claims, in the file of that rule.
// The type XMended is X with the advice of its finding followed. The rules' pages quote these files.
package rules

import "sigs.k8s.io/controller-runtime/pkg/client"

// Base gives a controller its client.
type Base struct{ client.Client }

// Use sets the client.
func (b *Base) Use(c client.Client) { b.Client = c }
