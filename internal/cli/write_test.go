package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFixStopsAtReadOnlyFile(t *testing.T) {
	r := newRepo(t)
	original := r.read("op/op.go")
	r.write("op/a/a.go", original)
	if err := os.Chmod(filepath.Join(r.dir, "op/op.go"), 0o444); err != nil {
		t.Fatal(err)
	}
	r.run("-fix").want(2).says("op.go: the file is read-only; files changed: op/a/a.go")
	if r.read("op/op.go") != original {
		t.Error("a read-only file was rewritten")
	}
}

func TestFixLeavesNoVariableUnused(t *testing.T) {
	r := newRepo(t)
	r.edit("op/op.go", "return reconcile.Result{Requeue: true}, err", "var d bool; (d) = true; return reconcile.Result{Requeue: d}, err")
	r.run("-fix").want(1, withError, lost).says()
}

func TestWriteBaselineTargets(t *testing.T) {
	r := newRepo(t)
	r.run("-write-baseline -strict").want(2).says("-strict looks like a flag")
	r.run("-write-baseline -").want(0).prints(`"accepted"`)

	log, err := os.Create(filepath.Join(r.dir, "log"))
	if err == nil {
		_, err = log.WriteString("before\n")
	}
	if err != nil {
		t.Fatal(err)
	}
	code := Main(t.Context(), "", []string{"-C", r.dir, "-write-baseline", log.Name()}, log, new(strings.Builder))
	if got := r.read("log"); log.Close() != nil || code != 0 || !strings.HasPrefix(got, "before\n{") {
		t.Errorf("exit %d, and standard output holds %q", code, got)
	}
}

func TestAdviceIsInScope(t *testing.T) {
	r := newRepo(t)
	r.write("op/extra/scope.go", `package extra

import (
	"example.com/lib"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func inLoop(names []string) (reconcile.Result, error) {
	changed := false
	for _, name := range names {
		res, err := lib.Wait(name)
		if err != nil {
			return reconcile.Result{}, err
		}
		if (res != reconcile.Result{}) {
			changed = true
		}
	}
	if changed {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, nil
}

func inIf() (reconcile.Result, error) {
	if res, err := lib.Wait(""); err != nil {
		return res, err
	}
	return reconcile.Result{}, nil
}
`)
	r.run("").prints("keep res in a variable declared outside its block", "move the call out of the if", "after the call, return res if it is not zero")
}
