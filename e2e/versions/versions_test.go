package versions

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestOldestControllerRuntime(t *testing.T) {
	const dir = "testdata/v0.6"
	src, err := os.ReadFile(dir + "/operator.go")
	if err != nil {
		t.Fatal(err)
	}
	want := make(map[int]string)
	for i, line := range strings.Split(string(src), "\n") {
		if _, rule, ok := strings.Cut(line, "// want "); ok {
			want[i+1] = rule
		}
	}

	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "../../bin/reconcilelint", "-C", dir, "-no-cache", "-enable", "assumedabsent,missingwatch", "-format", "json")
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("got %v, want exit 1\n%s", err, &stderr)
	}
	var report struct {
		Findings []struct {
			Line int
			Rule string
		}
	}
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatal(err)
	}
	got := make(map[int]string)
	for _, f := range report.Findings {
		got[f.Line] += f.Rule
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMapOfOldestControllerRuntime(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "../../bin/reconcilelint", "-C", "testdata/v0.6", "-no-cache", "map").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"reconciles ConfigMap woken by ConfigMap any change Pod any change reads",
		"woken by Node any change Pod create, delete, spec only, if owned (Funcs) reads",
	} {
		if !strings.Contains(strings.Join(strings.Fields(string(out)), " "), want) {
			t.Errorf("want %q in:\n%s", want, out)
		}
	}
}
