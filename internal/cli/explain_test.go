package cli

import (
	"encoding/json"
	"fmt"
	"testing"
)

func TestExplain(t *testing.T) {
	r := newRepo(t)
	const wait = `lib.Wait (lib/lib.go:7)
    done      nil error   at lib/lib.go:15
        line 15: otherwise
    requeue   nil error   at lib/lib.go:13
        line 13: if !ready
        Requeue, lib/lib.go:13
    done      error       at lib/lib.go:10
        line 10: if Ready fails
    never a requeue beside an error
`
	for _, name := range []string{"Wait", "lib.Wait", "example.com/lib.Wait", "Wait ./op"} {
		if res := r.run("explain " + name).want(0); res.stdout != wait {
			t.Errorf("explain %s: got\n%swant\n%s", name, res.stdout, wait)
		}
	}
	for _, name := range []string{"Reconcile", "Reconciler.Reconcile", "(*Reconciler).Reconcile", "op.Reconciler.Reconcile"} {
		r.run("explain "+name).want(0).prints("op.Reconciler.Reconcile (op/op.go:13)", "can return a requeue beside an error")
	}
	r.run("explain Wiat").want(2).says("did you mean lib.Wait?")
	r.run("explain Nothing").want(2).says("no function Nothing")

	r.write("op/more.go", `package op

import (
	"example.com/lib"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func Wait() (reconcile.Result, error) { return lib.Wait("") }

func orElse(res reconcile.Result, err error) (reconcile.Result, error) {
	if err != nil {
		return reconcile.Result{}, err
	}
	return res, nil
}
`)
	r.run("explain Wait").want(0).prints(wait, "op.Wait (op/more.go:8)", "Requeue, lib/lib.go:13 in lib.Wait")
	r.run("explain orElse").want(0).prints("as res   nil error   if err is nil")
}

func TestExplainJSON(t *testing.T) {
	var got struct {
		Functions []struct {
			Name     string
			Outcomes []struct{ Result, Error, When string }
		}
	}
	if err := json.Unmarshal([]byte(newRepo(t).run("explain Wait -format json").want(0).stdout), &got); err != nil {
		t.Fatal(err)
	}
	const want = "{[{Wait [{done nil error otherwise} {requeue nil error if !ready} {done error if Ready fails}]}]}"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
