package finding

import (
	"cmp"
	"fmt"
	"slices"
)

// An Impact says what a finding does to the object that is being reconciled. A worse one is greater.
type Impact uint8

const (
	Minor   Impact = iota // a watch stands in, or nothing changes at run time
	Delayed               // it is retried, but not when the code says
	Unknown               // no controller that runs the code is in view, or not all its watches
	Stuck                 // nothing in view repeats the work
)

var impactNames = []string{"minor", "delayed", "unknown", "stuck"}

func (i Impact) String() string { return impactNames[i] }

// ParseThreshold returns the least impact that a setting of min-impact shows. The default is Minor.
func ParseThreshold(name string) (Impact, error) {
	i := slices.Index(impactNames, cmp.Or(name, "minor"))
	if i < 0 || Impact(i) == Unknown {
		return 0, fmt.Errorf("unknown min-impact %q; it is stuck, delayed or minor", name)
	}
	return Impact(i), nil
}

// Reaches reports whether a finding of impact i is shown under threshold. An unknown one always is.
func (i Impact) Reaches(threshold Impact) bool { return i >= min(threshold, Unknown) }
