package baseline

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/report/source"
)

// Added returns, in their order, the findings of now that were not there before, and those that had less impact.
// Each earlier finding accounts for one, which may have been moved, renamed or reworded.
func Added(before, now []finding.Finding, filesBefore, filesNow source.Files) (added, worse []finding.Finding) {
	type likeness [5]string
	bare := func(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
	// From the surest match to the least sure.
	likenesses := []func(f finding.Finding, line string) likeness{
		func(f finding.Finding, line string) likeness {
			return likeness{f.Rule, f.Package, f.Function, f.Callee, line}
		},
		func(f finding.Finding, _ string) likeness { return likeness{f.Rule, f.Package, f.Function, f.Callee} },
		func(f finding.Finding, line string) likeness { return likeness{f.Rule, f.Package, line} },
		func(f finding.Finding, line string) likeness { return likeness{f.Rule, f.Function, line} },
		func(f finding.Finding, _ string) likeness { return likeness{f.Rule, f.Function, bare(f.Callee)} },
		func(f finding.Finding, line string) likeness {
			return likeness{f.Rule, f.Package, f.Function, strings.ReplaceAll(line, bare(f.Callee), "")}
		},
	}
	taken := make([]bool, len(before))
	earlier := make([]*finding.Finding, len(now))
	for _, like := range likenesses {
		free := make(map[likeness][]int)
		for i, f := range before {
			if l := like(f, codeAt(f, filesBefore)); !taken[i] {
				free[l] = append(free[l], i)
			}
		}
		for i, f := range now {
			if l := like(f, codeAt(f, filesNow)); earlier[i] == nil && len(free[l]) > 0 {
				j := free[l][0]
				earlier[i], taken[j], free[l] = &before[j], true, free[l][1:]
			}
		}
	}
	for i, f := range now {
		switch old := earlier[i]; {
		case old == nil:
			added = append(added, f)
		case f.Impact > old.Impact && f.Impact != finding.Unknown && old.Impact != finding.Unknown:
			worse = append(worse, f)
		}
	}
	return added, worse
}
