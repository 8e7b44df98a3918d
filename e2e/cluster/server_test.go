package cluster

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
)

var server *rest.Config

func TestMain(m *testing.M) {
	if err := serve(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func serve(m *testing.M) (err error) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		return fmt.Errorf(`KUBEBUILDER_ASSETS must name a folder with kube-apiserver, etcd and kubectl; "make cluster" installs them`)
	}
	log.SetLogger(logr.Discard())
	version := schema.GroupVersion{Group: "example.com", Version: "v1"}
	scheme.Scheme.AddKnownTypes(version, &api.App{}, &api.AppList{}, &api.Database{}, &api.DatabaseList{})
	metav1.AddToGroupVersion(scheme.Scheme, version)

	// Never the user's own cluster, whatever the environment says.
	env := &envtest.Environment{UseExistingCluster: new(false), CRDs: []*extv1.CustomResourceDefinition{crd("App"), crd("Database")}}
	env.ControlPlane.GetAPIServer().Configure().Set("advertise-address", "127.0.0.1")
	if server, err = env.Start(); err != nil {
		return err
	}
	m.Run()
	return env.Stop()
}

func crd(kind string) *extv1.CustomResourceDefinition {
	plural := strings.ToLower(kind) + "s"
	return &extv1.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: plural + ".example.com"},
		Spec: extv1.CustomResourceDefinitionSpec{
			Group: "example.com", Scope: extv1.NamespaceScoped, Names: extv1.CustomResourceDefinitionNames{Kind: kind, Plural: plural},
			Versions: []extv1.CustomResourceDefinitionVersion{{
				Name: "v1", Served: true, Storage: true,
				Schema:       &extv1.CustomResourceValidation{OpenAPIV3Schema: &extv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}},
				Subresources: &extv1.CustomResourceSubresources{Status: &extv1.CustomResourceSubresourceStatus{}},
			}},
		},
	}
}
