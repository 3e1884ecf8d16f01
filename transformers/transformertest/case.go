// Package transformertest runs a transformer through the real pipeline, with no
// cluster, and checks that it keeps the rules. It needs only package testing.
//
// It takes any [transformers.Registration]. Package plugintest makes one from a
// plugin's built binary.
package transformertest

import (
	"bufio"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Sample is the WorkerDeployment of a [Case] that gives none: "orders" in the
// namespace "shop", with one container, "worker".
//
//go:embed sample.yaml
var Sample string

// Case is one input. The zero value is [Sample], with no parameters.
type Case struct {
	// YAML holds WorkerResourceTemplates and at most one WorkerDeployment, as
	// given to kubectl. Documents of other kinds are passed over.
	YAML string
	// WorkerDeployment, if set, is used in place of the one in YAML or the sample.
	WorkerDeployment *v1alpha1.WorkerDeployment
	// Parameters is a YAML or JSON object. Without it, the transformer gets what
	// spec.transformers has under its name. Other transformers named there do not run.
	Parameters string
	// Role is the version's part in the rollout. The default is current.
	Role v1alpha1.Role
	// Allowed lists the kinds that may be attached. Nil means transformers.DefaultKinds.
	Allowed transformers.Kinds
}

// input is what the controller would render for the case, with only the named transformer requested.
func (c Case) input(transformer string) (transformers.Input, error) {
	worker, templates, err := parse(c.YAML)
	if worker = cmp.Or(c.WorkerDeployment, worker); worker == nil && err == nil {
		worker, _, err = parse(Sample)
	}
	if err != nil {
		return transformers.Input{}, fmt.Errorf("the case's YAML: %w", err)
	}
	if faults := worker.Validate(); len(faults) > 0 {
		return transformers.Input{}, fmt.Errorf("the case's WorkerDeployment: %w", faults.ToAggregate())
	}
	identity, err := worker.Spec.Identify()
	if err != nil {
		return transformers.Input{}, fmt.Errorf("the case's WorkerDeployment: %w", err)
	}
	request, err := c.request(worker, transformer)
	return transformers.Input{
		Version: transformers.Version{
			Namespace: cmp.Or(worker.Namespace, metav1.NamespaceDefault), Name: worker.Name, Labels: worker.Labels,
			BuildID: identity.BuildID, TemporalNamespace: worker.Spec.WorkerOptions.TemporalNamespace,
			Role: cmp.Or(c.Role, v1alpha1.RoleCurrent),
		},
		Groups: worker.Spec.Groups(), Templates: templates, Requested: []v1alpha1.TransformerRef{request},
	}, err
}

func (c Case) request(worker *v1alpha1.WorkerDeployment, transformer string) (v1alpha1.TransformerRef, error) {
	request := v1alpha1.TransformerRef{Name: transformer}
	for _, ref := range worker.Spec.Transformers {
		if ref.Name == transformer {
			request = ref
		}
	}
	if c.Parameters == "" {
		return request, nil
	}
	parameters, err := yaml.YAMLToJSONStrict([]byte(c.Parameters))
	if err != nil {
		return request, fmt.Errorf("the case's Parameters: %w", err)
	}
	request.Parameters = &runtime.RawExtension{Raw: parameters}
	return request, nil
}

func parse(text string) (worker *v1alpha1.WorkerDeployment, templates []*v1alpha1.WorkerResourceTemplate, err error) {
	reader := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text)))
	for {
		document, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return worker, templates, nil
		}
		var header metav1.TypeMeta
		if err == nil {
			err = yaml.Unmarshal(document, &header)
		}
		switch {
		case err != nil:
		case header.Kind == v1alpha1.KindWorkerDeployment && worker != nil:
			err = errors.New("holds more than one WorkerDeployment; make a case for each")
		case header.Kind == v1alpha1.KindWorkerDeployment:
			worker, err = parseWorker(document)
		case header.Kind == v1alpha1.KindWorkerResourceTemplate:
			templates = append(templates, &v1alpha1.WorkerResourceTemplate{})
			err = yaml.UnmarshalStrict(document, templates[len(templates)-1])
		}
		if err != nil {
			return nil, nil, err
		}
	}
}

// parseWorker goes round the spec's own decoder, which is lenient by design.
func parseWorker(document []byte) (*v1alpha1.WorkerDeployment, error) {
	type spec v1alpha1.WorkerDeploymentSpec
	var strict struct {
		v1alpha1.WorkerDeployment
		Spec spec `json:"spec"`
	}
	err := yaml.UnmarshalStrict(document, &strict)
	strict.WorkerDeployment.Spec = v1alpha1.WorkerDeploymentSpec(strict.Spec)
	return &strict.WorkerDeployment, err
}
