package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// git runs a command in the repository, and returns what it printed.
func (r *repo) git(args ...string) string {
	r.t.Helper()
	r.t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	cmd := exec.CommandContext(r.t.Context(), "git", append([]string{"-C", r.dir, "-c", "user.name=test", "-c", "user.email=test@localhost"}, args...)...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

func (r *repo) commit() *repo {
	if r.read(".git/HEAD") == "" {
		if err := os.RemoveAll(filepath.Join(r.dir, ".git")); err != nil {
			r.t.Fatal(err)
		}
		r.git("init", "-q")
	}
	r.git("add", "-A")
	r.git("commit", "-qm", "test", "--allow-empty")
	return r
}

func TestNewFromRev(t *testing.T) {
	r := newRepo(t).commit()
	r.run("-new-from-rev HEAD -v").want(0)

	r.edit("op/op.go", "type Reconciler", "\n\ntype Reconciler")
	r.write("op/extra/new.go", "package extra\n\nimport \"example.com/lib\"\n\nfunc f() { _, _ = lib.Wait(\"\") }\n")
	index, status := r.read(".git/index"), "\n M op/op.go\n?? op/extra/new.go\n"
	r.run("-new-from-rev HEAD").want(1, "op/extra/new.go:5 discardedresult").says()
	if r.read(".git/index") != index || "\n"+r.git("status", "--short") != status {
		t.Error("the index or the work tree has changed")
	}
}

func TestMovedFileAddsNothing(t *testing.T) {
	r := newRepo(t).commit()
	r.git("mv", "op/op.go", "op/renamed.go")
	r.run("-new-from-rev HEAD").want(0).says()
	r.write("op/internal/doc.go", "package op\n")
	r.git("mv", "op/renamed.go", "op/internal/op.go")
	r.run("-new-from-rev HEAD ./op/internal").want(0).says()
	inside := repo{t, filepath.Join(r.dir, "op/internal")}
	inside.run("-new-from-rev HEAD").want(0).says()
	r.commit().run("-new-from-rev HEAD~").want(0).says()
}

func TestRenamedHelperAddsNothing(t *testing.T) {
	r := newRepo(t).commit()
	r.edit("lib/lib.go", "func Wait", "func Await")
	r.edit("op/op.go", "lib.Wait", "lib.Await")
	r.run("-new-from-rev HEAD").want(0).says()
}

func TestRevisionThroughALink(t *testing.T) {
	r := newRepo(t).commit()
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(filepath.Join(r.dir, "op/extra"), link); err != nil {
		t.Skip(err)
	}
	r.write("op/extra/new.go", "package extra\n\nimport \"example.com/lib\"\n\nfunc f() { _, _ = lib.Wait(\"\") }\n")
	r.dir = link
	r.run("-new-from-rev HEAD").prints("new.go:5")
}

func TestEditToHelperAddsFinding(t *testing.T) {
	r := newRepo(t)
	r.edit("lib/lib.go", "{Requeue: true}", "{}")
	r.commit().edit("lib/lib.go", "{}, nil", "{Requeue: true}, nil")
	r.run("-new-from-rev HEAD").want(1, lost)
}

func TestDeletedWatchMakesAFindingNew(t *testing.T) {
	r := unpack(t, "testdata/shop.txtar")
	const watch = "Owns(&api.Database{})."
	r.edit("app/app.go", "Owns(&api.Secret{}).", watch)
	r.edit("app/app.go", "return steps.Provision(ctx, r.Client, req.NamespacedName)", "_, err := r.wait(ctx, req); return ctrl.Result{}, err")
	r.write("app/app.go", r.read("app/app.go")+`
func (r *AppReconciler) wait(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	db := &api.Database{}
	if err := r.Get(ctx, req.NamespacedName, db); err != nil {
		return ctrl.Result{}, err
	}
	if !db.Status.Ready {
		return ctrl.Result{Requeue: true}, nil
	}
	return ctrl.Result{}, nil
}

var _ = steps.Provision
`)
	r.commit().run("-new-from-rev HEAD").want(0)
	r.run("-write-baseline accepted.json").want(0)
	r.edit("app/app.go", watch, "")
	r.run("-new-from-rev HEAD").want(1, "app/app.go:25 discardedresult").prints("stuck: ")
	r.run("-new-from-rev HEAD -baseline accepted.json").want(1, "app/app.go:25 discardedresult")
}

func TestRevisionThatIsMissing(t *testing.T) {
	r := newRepo(t).commit().commit()
	r.run("-new-from-rev nowhere").want(2).says("-new-from-rev nowhere: unknown revision")
	r.git("clone", "-q", "--depth=1", "--no-local", ".", "../shallow")
	r.dir = filepath.Join(r.dir, "../shallow")
	r.run("-new-from-rev HEAD~").want(2).says("this shallow clone lacks that revision")
}

func TestPatchAppliesWhereTheCommandStarted(t *testing.T) {
	for _, test := range []struct{ start, args, applyIn string }{
		{".", "-C op", "."},
		{".", "-C op/extra ../...", "."},
		{".", "./link", "."},
		{"op", "-C extra ../...", "op"},
		{"op/extra", "../...", "."},
	} {
		t.Run("", func(t *testing.T) {
			r := newRepo(t).commit()
			if err := os.Symlink("op", filepath.Join(r.dir, "link")); err != nil {
				t.Skip(err)
			}
			t.Chdir(filepath.Join(r.dir, test.start))
			res := r.run("-diff -C . " + test.args)
			if told := strings.Contains(res.stderr, "apply it in"); told != (test.start != test.applyIn) {
				t.Errorf("stderr: %s", res.stderr)
			}
			r.write("fix.patch", res.stdout)
			r.git("-C", test.applyIn, "apply", filepath.Join(r.dir, "fix.patch"))
			r.run("").want(1, lost)
		})
	}
}
