package fix

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/finding"
)

func TestPlan(t *testing.T) {
	const src = "package p\n\nvar a, b = one, two\n"
	type replace struct{ old, new string }
	for _, test := range []struct {
		name      string
		src, want string
		fixes     [][]replace
		fixed     int
	}{
		{"formats", src, "package p\n\nvar a, b = 1, 2\n", [][]replace{{{"two", "  2"}}, {{"one", "1  "}}}, 2},
		{"shared edit", src, "package q\n\nvar a, b = 1, 2\n", [][]replace{{{"one", "1"}, {"package p", "package q"}}, {{"package p", "package q"}, {"two", "2"}}}, 2},
		{"conflict", src, "package p\n\nvar a, b = 1, two\n", [][]replace{{{"one", "1"}}, {{"package p", "package q"}, {"one, two", "f()"}}}, 1},
		{"CRLF and BOM", "\uFEFFpackage p\r\n\r\nvar a = one\r\n", "\uFEFFpackage p\r\n\r\nvar a = 1\r\n", [][]replace{{{"one", "1"}}}, 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			file := write(t, test.src)
			findings := []finding.Finding{{Message: "has no fix"}}
			for _, replaces := range test.fixes {
				fix := new(finding.Fix)
				for _, r := range replaces {
					start := strings.Index(test.src, r.old)
					fix.Edits = append(fix.Edits, finding.Edit{File: file, Start: start, End: start + len(r.old), Text: r.new})
				}
				findings = append(findings, finding.Finding{Fix: fix})
			}
			changes, fixed, err := Plan(findings)
			if want := (Change{file, test.src, test.want}); err != nil || fixed != test.fixed || len(changes) != 1 || changes[0] != want {
				t.Errorf("Plan = %q, %d, %v; want %q, %d", changes, fixed, err, want, test.fixed)
			}
		})
	}
}

func TestPlanOnChangedFile(t *testing.T) {
	file := write(t, "package p\n")
	for _, end := range []int{3, 300} {
		_, _, err := Plan([]finding.Finding{{Fix: &finding.Fix{Edits: []finding.Edit{{File: file, End: end, Text: "}"}}}}})
		if err == nil || !strings.Contains(err.Error(), "does not fit") {
			t.Errorf("edit up to byte %d: error = %v", end, err)
		}
	}
}

func TestDiff(t *testing.T) {
	got := Change{Old: "a\nb\n", New: "a\nc\n"}.Diff("my dir/p.go")
	if want := "--- a/my dir/p.go\t\n+++ b/my dir/p.go\t\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func write(t *testing.T, src string) string {
	file := filepath.Join(t.TempDir(), "p.go")
	if err := os.WriteFile(file, []byte(src), 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}
