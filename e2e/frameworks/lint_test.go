package frameworks

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	// The code under testdata needs these, and go mod tidy does not look there.
	_ "github.com/gardener/gardener/pkg/apis/extensions/v1alpha1"
	_ "github.com/rancher/wrangler/v3/pkg/generic"
)

const rows = "./testdata/rows"

func lint(t *testing.T, v any, args ...string) {
	cmd := exec.CommandContext(t.Context(), "../../bin/reconcilelint", append(args, "-format", "json", rows)...)
	cmd.Stderr = os.Stderr
	out, _ := cmd.Output()
	if err := json.Unmarshal(out, v); err != nil || cmd.ProcessState.ExitCode() > 1 {
		t.Fatalf("%s: %v, %v", cmd, cmd.ProcessState, err)
	}
}

func TestFindings(t *testing.T) {
	files, _ := filepath.Glob(rows + "/*.go")
	want := make(map[string]string)
	for _, file := range files {
		src, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(src), "\n") {
			if _, finding, ok := strings.Cut(line, "// want "); ok {
				want[filepath.Base(file)+":"+strconv.Itoa(i+1)] = finding
			}
		}
	}
	var report struct {
		Findings []struct {
			File, Rule, Impact string
			Line               int
		}
	}
	lint(t, &report)
	got := make(map[string]string)
	for _, f := range report.Findings {
		got[filepath.Base(f.File)+":"+strconv.Itoa(f.Line)] += f.Rule + "@" + f.Impact
	}
	if len(want) == 0 || !maps.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestEntries(t *testing.T) {
	var report struct {
		Controllers []struct {
			Name    string
			Entries []string
		}
	}
	lint(t, &report, "map")
	got := make(map[string]int)
	for _, c := range report.Controllers {
		got[c.Name] += len(c.Entries)
	}
	want := map[string]int{"knative": 2, "manager": 2, "handler": 2, "external": 2, "actuator": 2}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
