// Package cluster checks reconcilelint's verdicts on a real API server.
//
// Each test lints a controller under this folder, and then runs that very
// controller: one that is reported must stall, loop or block as its finding says, and any other must converge.
// The tests count passes and events, and wait on the clock only to give up.
//
// They need kube-apiserver, etcd and kubectl in the folder that KUBEBUILDER_ASSETS names.
package cluster
