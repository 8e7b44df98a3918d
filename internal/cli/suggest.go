package cli

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// suggest returns "; did you mean ...?" with the functions whose names are nearest to name, or "".
func suggest(name string, all []summary.Explanation) string {
	const most = 5
	want := strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	distances := make(map[string]int)
	for _, e := range all {
		have := strings.ToLower(spellings(e)[0])
		if d := editDistance(want, have); d <= max(2, len(want)/3) || len(want) > 3 && strings.Contains(have, want) {
			distances[e.Package+"."+e.Name] = d
		}
	}
	near := slices.SortedFunc(maps.Keys(distances), func(a, b string) int {
		return cmp.Or(distances[a]-distances[b], cmp.Compare(a, b))
	})
	if len(near) == 0 {
		return ""
	}
	return "; did you mean " + strings.Join(near[:min(len(near), most)], ", ") + "?"
}

// editDistance counts the bytes to insert, delete or replace to make b of a.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
