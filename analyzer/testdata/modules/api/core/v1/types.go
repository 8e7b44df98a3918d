package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type (
	Secret struct {
		metav1.ObjectMeta
		Data map[string][]byte
	}
	Service        struct{ metav1.ObjectMeta }
	ServiceAccount struct{ metav1.ObjectMeta }
	Pod            struct {
		metav1.ObjectMeta
		Status struct{ Phase string }
	}
	Event                 struct{ metav1.ObjectMeta }
	PersistentVolumeClaim struct{ metav1.ObjectMeta }
)

func (*Secret) DeepCopyObject() any                { return nil }
func (*Service) DeepCopyObject() any               { return nil }
func (*ServiceAccount) DeepCopyObject() any        { return nil }
func (*Pod) DeepCopyObject() any                   { return nil }
func (*Event) DeepCopyObject() any                 { return nil }
func (*PersistentVolumeClaim) DeepCopyObject() any { return nil }
