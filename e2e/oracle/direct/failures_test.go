package direct

import (
	"slices"
	"strings"
	"testing"
)

const header = `package programs

import (
	"context"
	"errors"
	"fmt"
	"log"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/oracle/env"
)

var _ = []any{errors.New, fmt.Errorf, log.Print, apierrors.IsConflict, env.Flip, reconcile.Result{}}

// Setup makes a controller that can run every function, and whose watches are not in view.
func Setup() {
	controller.New(controller.Options{Reconciler: reconcile.Func(func() (reconcile.Result, error) {
		All()
		return reconcile.Result{}, nil
	})})
}
`

func TestFailures(t *testing.T) {
	lines, lost, findings := execute(t, header, generate)
	wrong := make(map[int]string)
	reported, counts := make(map[int]bool), make(map[string]int)
	for _, f := range findings {
		if !slices.Contains([]string{"swallowederror", "droppederror", "nilerror"}, f.Rule) {
			continue
		}
		switch line := f.Path[0].Line; { // it starts at the call
		case strings.Contains(lines[line-1], "silent: "):
			wrong[line] = "not silent, by " + f.Rule
		case !slices.Contains(lost, line):
			wrong[line] = "false, by " + f.Rule
		case reported[line]:
			wrong[line] = "repeated, by " + f.Rule
		default:
			reported[line] = true
			counts[f.Rule]++
		}
	}
	for _, line := range lost {
		if strings.Contains(lines[line-1], "silent: ") {
			counts["silent"]++
		} else if !reported[line] {
			wrong[line] = "missed"
		}
	}
	t.Logf("seed %d: %d functions; %v; %d disagreements", *seed, *programs, counts, len(wrong))
	if len(counts) < 4 {
		t.Error("the functions do not give each rule something to report, and something to leave")
	}
	disagree(t, lines, wrong)
}
