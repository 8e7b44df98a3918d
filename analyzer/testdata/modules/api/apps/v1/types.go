package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Deployment struct{ metav1.ObjectMeta }

func (*Deployment) DeepCopyObject() any { return nil }
