package fix

import (
	"fmt"
	"go/format"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/reconcilelint/reconcilelint/internal/finding"
)

// A Change is the content of one file before and after its fixes.
type Change struct {
	File     string
	Old, New string
}

// Diff returns c as a unified diff for git apply or patch -p1, calling the file name.
func (c Change) Diff(name string) string {
	if strings.Contains(name, " ") {
		name += "\t" // tells patch where the name ends
	}
	return udiff.Unified("a/"+name, "b/"+name, c.Old, c.New)
}

// Plan returns the changes that the fixes of findings make, sorted by file,
// and how many findings they mend. It writes nothing. A fix that overlaps an
// earlier one is left out whole.
func Plan(findings []finding.Finding) (changes []Change, fixed int, err error) {
	edits := make(map[string][]udiff.Edit)
	for _, f := range findings {
		if f.Fix != nil && merge(edits, f.Fix) {
			fixed++
		}
	}
	for _, file := range slices.Sorted(maps.Keys(edits)) {
		old, err := os.ReadFile(file)
		if err != nil {
			return nil, 0, err
		}
		c := Change{File: file, Old: string(old)}
		if c.New, err = apply(c.Old, edits[file]); err != nil {
			return nil, 0, fmt.Errorf("%s: the fix does not fit; has the file changed since it was checked? (%w)", file, err)
		}
		changes = append(changes, c)
	}
	return changes, fixed, nil
}

// merge adds all of the edits of fix to edits, or none. Equal edits count once.
func merge(edits map[string][]udiff.Edit, fix *finding.Fix) bool {
	merged := make(map[string][]udiff.Edit)
	for _, e := range fix.Edits {
		merged[e.File] = append(merged[e.File], udiff.Edit{Start: e.Start, End: e.End, New: e.Text})
	}
	for file, added := range merged {
		udiff.SortEdits(added)
		all, ok := udiff.Merge(edits[file], added)
		if !ok {
			return false
		}
		merged[file] = all
	}
	maps.Copy(edits, merged)
	return true
}

// apply edits and formats src. It puts back the line endings and the byte
// order mark that formatting takes away, or every line would show as changed.
func apply(src string, edits []udiff.Edit) (string, error) {
	edited, err := udiff.Apply(src, edits)
	if err != nil {
		return "", err
	}
	formatted, err := format.Source([]byte(edited))
	if err != nil {
		return "", err
	}
	out := string(formatted)
	if first, _, _ := strings.Cut(src, "\n"); strings.HasSuffix(first, "\r") {
		out = strings.ReplaceAll(out, "\n", "\r\n")
	}
	if bom := "\uFEFF"; strings.HasPrefix(src, bom) {
		out = bom + out
	}
	return out, nil
}
