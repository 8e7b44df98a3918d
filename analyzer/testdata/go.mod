// The cases, with small stand-ins for the libraries that the rules know.
module example.com/operator

go 1.26.0

require (
	example.com/library v1.0.0
	github.com/aws-controllers-k8s/runtime v0.0.0
	github.com/go-logr/logr v0.0.0
	github.com/hashicorp/go-multierror v0.0.0
	github.com/openshift/library-go v0.0.0
	github.com/pkg/errors v0.0.0
	github.com/spf13/cobra v0.0.0
	go.uber.org/multierr v0.0.0
	k8s.io/api v0.0.0
	k8s.io/apimachinery v0.0.0
	k8s.io/client-go v0.0.0
	knative.dev/pkg v0.0.0
	sigs.k8s.io/controller-runtime v0.0.0
)

replace (
	example.com/library => ./modules/library
	github.com/aws-controllers-k8s/runtime => ./modules/ack
	github.com/go-logr/logr => ./modules/logr
	github.com/hashicorp/go-multierror => ./modules/multierror
	github.com/openshift/library-go => ./modules/library-go
	github.com/pkg/errors => ./modules/pkgerrors
	github.com/spf13/cobra => ./modules/cobra
	go.uber.org/multierr => ./modules/multierr
	k8s.io/api => ./modules/api
	k8s.io/apimachinery => ./modules/apimachinery
	k8s.io/client-go => ./modules/client-go
	knative.dev/pkg => ./modules/knative
	sigs.k8s.io/controller-runtime => ./modules/controller-runtime
)
