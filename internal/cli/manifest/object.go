package manifest

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
)

// OldKinds maps the kinds that are no longer served to today's.
var OldKinds = map[string]string{
	"TemporalWorkerDeployment": v1alpha1.KindWorkerDeployment,
	"TemporalConnection":       v1alpha1.KindConnection,
}

var scheme = kube.NewScheme()

// Object is one object of the input, pruned and defaulted as the API server would store it.
type Object struct {
	*unstructured.Unstructured
	// Typed is nil if the API server would refuse the object's values.
	Typed client.Object

	file   string
	offset int
	node   *yaml.Node
}

func (o *Object) String() string {
	return strings.TrimSuffix(o.GetKind()+"/"+o.GetName(), "/")
}

// concernsUs reports whether the object is one of Shiftwork's, or a slip for one.
// Other projects have kinds in the group temporal.io, and kinds called Connection.
func (o *Object) concernsUs() bool {
	kind := o.GroupVersionKind()
	switch {
	case kind.GroupVersion() == v1alpha1.GroupVersion:
		return true
	case schemas[kind.Kind] == nil && OldKinds[kind.Kind] == "":
		return false
	}
	return strings.Contains(strings.ToLower(o.GetAPIVersion()), v1alpha1.GroupVersion.Group) || !strings.Contains(kind.Group, ".")
}

// identify says why the object is not of a kind that is served.
func (o *Object) identify() Findings {
	kind := o.GetKind()
	switch {
	case OldKinds[kind] != "":
		return Findings{o.Finding(Error, "kind", "is now called %s; to rewrite the file: kubectl shiftwork convert -f %s", OldKinds[kind], o.argument())}
	case o.GetAPIVersion() != v1alpha1.GroupVersion.String():
		return Findings{o.Finding(Error, "apiVersion", "must be %s", v1alpha1.GroupVersion)}
	case schemas[kind] != nil:
		return nil
	}
	kinds := slices.Sorted(maps.Keys(schemas))
	if guess := nearest(kind, kinds); guess != "" {
		return Findings{o.Finding(Error, "kind", "unknown kind; did you mean %q?", guess)}
	}
	return Findings{o.Finding(Error, "kind", "unknown kind; use one of %s", strings.Join(kinds, ", "))}
}

func (o *Object) argument() string {
	if o.file == stdinName {
		return "-"
	}
	return o.file
}

// admit takes the object through what the API server does to a new one.
func (o *Object) admit(ctx context.Context, namespace Namespace) (findings Findings) {
	if findings = o.identify(); findings != nil {
		return findings
	}
	s, err := schemas[o.GetKind()]()
	if err != nil {
		return o.Faults(err)
	}
	findings = o.duplicates()
	unknown, err := s.coerce(o.Unstructured)
	if err != nil {
		return append(findings, o.Faults(err)...)
	}
	for _, path := range unknown {
		findings = append(findings, o.Finding(Error, path, "%s", s.unknownField(path)))
	}
	switch written := o.GetNamespace(); {
	case !s.namespaced:
		o.SetNamespace("")
	case written == "":
		o.SetNamespace(namespace.Name)
	case namespace.Explicit && written != namespace.Name:
		findings = append(findings, o.Finding(Error, "metadata.namespace", "is %q, but --namespace is %q", written, namespace.Name))
	}
	if faults := s.validate(ctx, o.Unstructured); len(faults) > 0 {
		return append(findings, o.Faults(faults.ToAggregate())...)
	}
	o.Typed, err = Decode(o.Unstructured)
	return append(findings, o.Faults(err)...)
}

func (o *Object) duplicates() (findings Findings) {
	if o.node == nil {
		return nil
	}
	for _, d := range duplicatesIn(o.node, nil) {
		finding := o.Finding(Error, d.path.String(), "duplicate key, also on line %d; remove one", o.offset+d.first)
		finding.Line = o.offset + d.line
		findings = append(findings, finding)
	}
	return findings
}

// Decode gives an object of one of Shiftwork's kinds its Go type.
func Decode(object *unstructured.Unstructured) (client.Object, error) {
	typed, err := scheme.New(object.GroupVersionKind())
	if err == nil {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, typed)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot be decoded: %w", err)
	}
	return typed.(client.Object), nil
}
