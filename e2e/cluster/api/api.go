// Package api holds the custom resources of the controllers under test.
package api

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

type Spec struct {
	Revision int    `json:"revision,omitempty"`
	Database string `json:"database,omitempty"`
	Paused   bool   `json:"paused,omitempty"`
}

type Status struct {
	Ready   bool        `json:"ready,omitempty"`
	Phase   string      `json:"phase,omitempty"`
	Checked metav1.Time `json:"checked,omitzero"`
}

// An App is what the controllers reconcile.
type App struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
	Spec              Spec   `json:"spec,omitzero"`
	Status            Status `json:"status,omitzero"`
}

type AppList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []App `json:"items"`
}

func (o *App) DeepCopyObject() runtime.Object {
	return &App{o.TypeMeta, *o.DeepCopy(), o.Spec, o.Status}
}

func (o *AppList) DeepCopyObject() runtime.Object {
	return &AppList{o.TypeMeta, o.ListMeta, slices.Clone(o.Items)}
}

// A Database is what an App may wait for.
type Database struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
	Spec              Spec   `json:"spec,omitzero"`
	Status            Status `json:"status,omitzero"`
}

type DatabaseList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []Database `json:"items"`
}

func (o *Database) DeepCopyObject() runtime.Object {
	return &Database{o.TypeMeta, *o.DeepCopy(), o.Spec, o.Status}
}

func (o *DatabaseList) DeepCopyObject() runtime.Object {
	return &DatabaseList{o.TypeMeta, o.ListMeta, slices.Clone(o.Items)}
}
