package hosts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAction(t *testing.T) {
	if !strings.Contains(read(t, checkout(t, "action.yml")), `run: '"$GITHUB_ACTION_PATH/scripts/action"'`) {
		t.Fatal("action.yml does not run the script")
	}
	dir, temp := newFixture(t), t.TempDir()
	outputs := filepath.Join(temp, "outputs")
	t.Setenv("RECONCILELINT_CACHE", t.TempDir())
	action := func(code int, args, sarif string) string {
		t.Helper()
		return run(t, dir, code, "env", "RUNNER_TEMP="+temp, "GITHUB_OUTPUT="+outputs, "INPUT_ARGS="+args, "INPUT_SARIF="+sarif, checkout(t, "scripts/action"))
	}

	if out, want := action(1, "", "true"), len(command(t, dir)); strings.Count(out, "title=reconcilelint (") != want {
		t.Errorf("want %d annotations, got:\n%s", want, out)
	}
	if file := strings.TrimSpace(strings.TrimPrefix(read(t, outputs), "sarif-file=")); !strings.Contains(read(t, file), `"ruleId": "lostrequeue"`) {
		t.Errorf("%s lacks the findings", file)
	}

	action(0, "-new-from-rev=HEAD\n-exclude $(touch${IFS}ran);*", "false")
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("a shell has read the arguments")
	}
	action(2, "-new-from-rev=nowhere", "false")
	action(2, "", "yes")
}
