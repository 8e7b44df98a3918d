package main

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// applyServer creates or updates the Deployment that serves site.
func (r *SiteReconciler) applyServer(ctx context.Context, site *corev1.ConfigMap) error {
	server := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: site.Namespace, Name: site.Name}}
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, server, func() error {
		if server.CreationTimestamp.IsZero() {
			server.Spec = serverSpec(site.Name)
		}
		return ctrl.SetControllerReference(site, server, r.Scheme())
	})
	if err != nil {
		return fmt.Errorf("applying the server: %w", err)
	}
	return nil
}

// waitForServer asks for a requeue until the Deployment has a replica available.
func (r *SiteReconciler) waitForServer(ctx context.Context, key client.ObjectKey) (ctrl.Result, error) {
	server := &appsv1.Deployment{}
	if err := r.Get(ctx, key, server); err != nil {
		return ctrl.Result{}, fmt.Errorf("reading the server: %w", err)
	}
	if server.Status.AvailableReplicas == 0 {
		return ctrl.Result{RequeueAfter: 5 * time.Second}, nil
	}
	return ctrl.Result{}, nil
}

// serverSpec describes a web server that mounts the named site and its certificate.
func serverSpec(name string) appsv1.DeploymentSpec {
	labels := map[string]string{siteLabel: name}
	pages := &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: name}}
	tls := &corev1.SecretVolumeSource{SecretName: name}
	return appsv1.DeploymentSpec{
		Selector: &metav1.LabelSelector{MatchLabels: labels},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels},
			Spec: corev1.PodSpec{
				Containers: []corev1.Container{{
					Name:  "server",
					Image: "nginx",
					VolumeMounts: []corev1.VolumeMount{
						{Name: "pages", MountPath: "/usr/share/nginx/html"},
						{Name: "tls", MountPath: "/etc/nginx/tls"},
					},
				}},
				Volumes: []corev1.Volume{
					{Name: "pages", VolumeSource: corev1.VolumeSource{ConfigMap: pages}},
					{Name: "tls", VolumeSource: corev1.VolumeSource{Secret: tls}},
				},
			},
		},
	}
}
