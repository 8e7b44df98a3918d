package assumedabsent

import (
	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func get(obj client.Object) error    { return env.Client.Get(env.Ctx, env.Key, obj) }
func create(obj client.Object) error { return env.Client.Create(env.Ctx, obj) }

func direct() error {
	if err := env.Client.Get(env.Ctx, env.Key, &env.Secret{}); err != nil { // want `any API error from Client.Get is taken for "it does not exist" and leads to Client.Create \(assumedabsent\)`
		return env.Client.Create(env.Ctx, &env.Secret{})
	}
	return nil
}

func typedClient() {
	if _, err := env.Secrets.Get(env.Ctx, "name", metav1.GetOptions{}); err != nil { // want `leads to SecretInterface.Create`
		env.Secrets.Create(env.Ctx, &env.Secret{}, metav1.CreateOptions{})
	}
	env.Log.Info("ensured")
}

func probe() error   { return retry.RetryOnConflict(func() error { return get(&env.Secret{}) }) }
func install() error { return retry.RetryOnConflict(func() error { return create(&env.Secret{}) }) }

func successSkips() error {
	if err := probe(); err == nil { // want `from probe is taken .* leads to install`
		return nil
	}
	if err := env.Do(); err != nil {
		return err
	}
	return install()
}

func exists() bool { return get(&env.Secret{}) == nil }

func existsInBranches() bool {
	if err := get(&env.Secret{}); err != nil {
		return false
	}
	return true
}

func isAbsent() bool { return apierrors.IsNotFound(get(&env.Secret{})) }

func boolProbes() {
	if !exists() { // want `from exists`
		install()
	}
	if !existsInBranches() { // want `from existsInBranches`
		install()
	}
	if isAbsent() {
		install()
	}
}

func classified() error {
	if err := probe(); apierrors.IsNotFound(err) { // want `any other falls through`
		return install()
	}
	err := probe()
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	if err != nil {
		return install()
	}
	return nil
}

func report(err error) error { return create(&env.Secret{}) }

func noAbsence() error {
	if err := probe(); err != nil {
		return create(&env.ConfigMap{})
	}
	if err := probe(); err != nil {
		install()
		return err
	}
	if err := probe(); err != nil {
		return report(err)
	}
	if err := probe(); err != nil {
		env.Log.Error(err, "installing in any case")
	}
	return install()
}
