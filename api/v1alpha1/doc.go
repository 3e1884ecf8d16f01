// Package v1alpha1 holds the temporal.io/v1alpha1 resources that Shiftwork
// serves, and the names and rules that every other package shares.
//
// +kubebuilder:object:generate=true
// +groupName=temporal.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

//go:generate controller-gen object crd:allowDangerousTypes=true,generateEmbeddedObjectMeta=true paths=. output:crd:dir=../../config/crd/bases
//go:generate go run ../../internal/cmd/trimcrd ../../config/crd/bases/temporal.io_workerdeployments.yaml

// GroupVersion is the API group and version of every kind in this package.
var GroupVersion = schema.GroupVersion{Group: "temporal.io", Version: "v1alpha1"}

// The kinds of this package.
const (
	KindWorkerDeployment       = "WorkerDeployment"
	KindWorkerResourceTemplate = "WorkerResourceTemplate"
	KindConnection             = "Connection"
	KindClusterConnection      = "ClusterConnection"
)

// AddToScheme registers the kinds of this package.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&WorkerDeployment{}, &WorkerDeploymentList{},
		&WorkerResourceTemplate{}, &WorkerResourceTemplateList{},
		&Connection{}, &ConnectionList{},
		&ClusterConnection{}, &ClusterConnectionList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
