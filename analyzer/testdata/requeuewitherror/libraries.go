package requeuewitherror

import (
	"fmt"

	"example.com/operator/env"
	"example.com/operator/helper"
	"github.com/hashicorp/go-multierror"
	pkgerrors "github.com/pkg/errors"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	kerrors "k8s.io/apimachinery/pkg/util/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func collected() *multierror.Error { return multierror.Append(nil, env.Do()) }

func collections() (ctrl.Result, error) {
	if env.Cond() {
		return helper.Later, multierror.Append(collected(), env.Do()).ErrorOrNil()
	}
	return helper.Later, collected() // want `is returned beside an error`
}

func wrappedNotFound(n int) (ctrl.Result, error) {
	err := env.Do()
	if !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	switch n {
	case 0:
		return helper.Later, client.IgnoreNotFound(fmt.Errorf("%[2]d%%: %[1]w", err, n))
	case 1:
		return helper.Later, client.IgnoreNotFound(fmt.Errorf("100%%w: %v", err)) // want `beside an error`
	case 2:
		return helper.Later, client.IgnoreNotFound(kerrors.NewAggregate([]error{err})) // want `beside an error`
	case 3:
		return helper.Later, client.IgnoreNotFound(pkgerrors.Errorf("%w", err)) // want `beside an error`
	case 4:
		return helper.Later, pkgerrors.Wrapf(nil, "%v", err)
	}
	if err := apierrors.NewGenerateNameConflict("name"); !apierrors.IsAlreadyExists(err) {
		return helper.Later, err
	}
	return ctrl.Result{}, nil
}
