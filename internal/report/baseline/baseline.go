package baseline

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/report/source"
)

// A Key is what stays of a finding when lines move and messages are reworded.
type Key struct {
	Package  string `json:"package"`
	Function string `json:"function"`
	Rule     string `json:"rule"`
	Callee   string `json:"callee"`
}

// KeyOf returns the key of f.
func KeyOf(f finding.Finding) Key { return Key{f.Package, f.Function, f.Rule, f.Callee} }

func (k Key) compare(other Key) int {
	return cmp.Or(
		cmp.Compare(k.Package, other.Package),
		cmp.Compare(k.Function, other.Function),
		cmp.Compare(k.Rule, other.Rule),
		cmp.Compare(k.Callee, other.Callee),
	)
}

// A Baseline accepts a number of findings for each key.
type Baseline struct {
	entries map[Key]entry
}

type entry struct {
	Key
	Count int `json:"count"`
	// Hints are checksums of the findings' lines of source. They never change
	// how many findings are accepted, only which, when there are too many.
	Hints []string `json:"hints,omitempty"`
}

// New returns the baseline that accepts exactly findings.
func New(findings []finding.Finding, files source.Files) *Baseline {
	b := &Baseline{make(map[Key]entry)}
	for _, f := range findings {
		b.add(entry{KeyOf(f), 1, []string{hint(f, files)}})
	}
	return b
}

func (b *Baseline) add(e entry) {
	old := b.entries[e.Key]
	b.entries[e.Key] = entry{e.Key, old.Count + e.Count, append(old.Hints, e.Hints...)}
}

func hint(f finding.Finding, files source.Files) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(codeAt(f, files))))
}

// codeAt returns the line of f without its spaces.
func codeAt(f finding.Finding, files source.Files) string {
	return strings.Join(strings.Fields(files.Line(f.Pos)), "")
}

// Filter returns the findings that b does not accept, in their order,
// and the keys for which b would accept more findings than there are.
func (b *Baseline) Filter(findings []finding.Finding, files source.Files) (fresh []finding.Finding, stale []Key) {
	type line struct {
		Key
		hint string
	}
	room := make(map[Key]int)
	known := make(map[line]int)
	for key, e := range b.entries {
		room[key] = e.Count
		for _, h := range e.Hints {
			known[line{key, h}]++
		}
	}

	// Findings on a line that has not changed have the first claim.
	var changed []finding.Finding
	for _, f := range findings {
		if l := (line{KeyOf(f), hint(f, files)}); known[l] > 0 && room[l.Key] > 0 {
			known[l]--
			room[l.Key]--
		} else {
			changed = append(changed, f)
		}
	}
	for _, f := range changed {
		if key := KeyOf(f); room[key] > 0 {
			room[key]--
		} else {
			fresh = append(fresh, f)
		}
	}
	maps.DeleteFunc(room, func(_ Key, n int) bool { return n == 0 })
	return fresh, slices.SortedFunc(maps.Keys(room), Key.compare)
}
