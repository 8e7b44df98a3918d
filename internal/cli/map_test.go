package cli

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestMap(t *testing.T) {
	r := unpack(t, "testdata/shop.txtar")
	const want = `AppReconciler (app/app.go:36) reconciles App
  waits at   steps.go:18  !db.Status.Ready; nothing wakes it when the Database's status changes
  woken by   App     create, delete, spec only (GenerationChangedPredicate)
             Secret  any change, if owned
  reads      not watched  Database
             watched      App
  writes     App status, Secret
  stops at   app.go:20    r.Get fails
             app.go:23    app.DeletionTimestamp != nil
             steps.go:21  c.Create fails
             steps.go:23  the end of the pass

DatabaseReconciler (app/app.go:35) reconciles Database
  woken by   Database  any change
             a poll    each pass that succeeds asks for another
`
	if res := r.run("map").want(0); res.stdout != want {
		t.Errorf("got\n%swant\n%s", res.stdout, want)
	}
	if res := r.run("map -controller database").want(0); !strings.HasSuffix(want, "\n\n"+res.stdout) {
		t.Errorf("got\n%swant only the second controller", res.stdout)
	}
	r.run("map -controller Nope").want(2).says("the controllers are AppReconciler, DatabaseReconciler")
	r.run("map ./api").want(0).says("no controller is set up")
	r.run("map -format sarif").want(2).says("text, json and mermaid")
	r.run("-controller App").want(2).says(`applies only to "map"`)
	r.run("map -format mermaid").want(0).prints("flowchart LR\n", "c0 == awaited, but does not wake ==x c1")
}

func TestMapJSON(t *testing.T) {
	var got struct {
		Version     int
		Controllers []struct {
			Name, For           string
			Complete            bool
			Watches             []struct{ Kind string }
			Reads, Writes, Owns []string
			Exits               []struct {
				File string
				Line int
				When string
			}
		}
	}
	res := unpack(t, "testdata/shop.txtar").run("map -format json -controller AppReconciler").want(0)
	if err := json.Unmarshal([]byte(res.stdout), &got); err != nil {
		t.Fatal(err)
	}
	const want = "{1 [{AppReconciler App true [{App} {Secret}] [App Database] [App Secret] [] [{steps/steps.go 18 !db.Status.Ready} "
	if !strings.HasPrefix(fmt.Sprint(got), want) {
		t.Errorf("got %v, want %s...", got, want)
	}
}

func TestResultThatCannotBeFollowed(t *testing.T) {
	r := unpack(t, "testdata/shop.txtar")
	r.edit("app/app.go", "return ctrl.Result{RequeueAfter: 30}, nil", "return <-make(chan ctrl.Result), nil")
	r.run("-disable swallowederror ./app").want(0).says("the Result that DatabaseReconciler.Reconcile in example.com/shop/app returns at app.go:31 cannot be followed")
	r.run("map").want(0).prints("incomplete app.go:31  the Result that is returned here cannot be followed")
	r.run("map -format json").want(0).prints(`"unfollowed"`)
}

func TestFolderNamedMap(t *testing.T) {
	r := unpack(t, "testdata/shop.txtar")
	r.write("map/steps.go", r.read("steps/steps.go"))
	r.run("map -min-impact stuck").want(1, "map/steps.go:21 swallowederror", "map/steps.go:28 swallowederror")
	r.run("map -controller all").want(0).prints("AppReconciler", "DatabaseReconciler")
}

func TestFolderNamedLSP(t *testing.T) {
	r := newRepo(t)
	r.write("op/lsp/lsp.go", "package lsp\n\nimport \"example.com/lib\"\n\nfunc f() { _, _ = lib.Wait(\"\") }\n")
	r.dir = filepath.Join(r.dir, "op")
	r.run("lsp").want(1, "lsp/lsp.go:5 discardedresult")
	if o, err := parse([]string{"-C", r.dir, "lsp", "--stdio"}); err != nil || o.command != "lsp" {
		t.Errorf("with -stdio, got %+v, %v", o, err)
	}
}
