package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type TokenReview struct{ metav1.ObjectMeta }

func (*TokenReview) DeepCopyObject() any { return nil }
