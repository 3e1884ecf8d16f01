package manifest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	conversion "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/config/crd"
)

// schema is what the API server builds from one CRD.
type schema struct {
	structural *structural.Structural
	values     validation.SchemaValidator
	rules      *cel.Validator
	namespaced bool
}

// schemas has each kind's, built when it is first needed.
var schemas = map[string]func() (*schema, error){
	v1alpha1.KindWorkerDeployment:       lazySchema(v1alpha1.KindWorkerDeployment),
	v1alpha1.KindWorkerResourceTemplate: lazySchema(v1alpha1.KindWorkerResourceTemplate),
	v1alpha1.KindConnection:             lazySchema(v1alpha1.KindConnection),
	v1alpha1.KindClusterConnection:      lazySchema(v1alpha1.KindClusterConnection),
}

func lazySchema(kind string) func() (*schema, error) {
	return sync.OnceValues(func() (*schema, error) {
		s, err := loadSchema(fmt.Sprintf("bases/%s_%ss.yaml", v1alpha1.GroupVersion.Group, strings.ToLower(kind)))
		if err != nil {
			return nil, fmt.Errorf("load the schema of %s: %w", kind, err)
		}
		return s, nil
	})
}

func loadSchema(path string) (*schema, error) {
	text, err := crd.Bases.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var definition apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(text, &definition); err != nil {
		return nil, err
	}
	var props apiextensions.JSONSchemaProps
	if err := conversion.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(definition.Spec.Versions[0].Schema.OpenAPIV3Schema, &props, nil); err != nil {
		return nil, err
	}
	s := &schema{namespaced: definition.Spec.Scope == apiextensionsv1.NamespaceScoped}
	if s.structural, err = structural.NewStructural(&props); err != nil {
		return nil, err
	}
	s.rules = cel.NewValidator(s.structural, true, celconfig.PerCallLimit)
	s.values, _, err = validation.NewSchemaValidator(&props)
	return s, err
}

// coerce prunes and defaults an object as the API server does on the way in, and returns the fields that it does not know.
func (s *schema) coerce(object *unstructured.Unstructured) (unknown []string, err error) {
	delete(object.Object, "status")
	// kubectl sends an object encoded afresh, which makes 2.0 a whole number.
	sent, err := json.Marshal(object.Object)
	if err == nil {
		err = object.UnmarshalJSON(sent)
	}
	if err != nil {
		return nil, err
	}
	metadata, found, unknown, err := objectmeta.GetObjectMetaWithOptions(object.Object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return nil, field.Invalid(field.NewPath("metadata"), field.OmitValueType{}, err.Error())
	}
	unknown = append(unknown, pruning.PruneWithOptions(object.Object, s.structural, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	defaulting.PruneNonNullableNullsWithoutDefaults(object.Object, s.structural)
	defaulting.Default(object.Object, s.structural)
	delete(object.Object, "status")
	if !found {
		return unknown, nil
	}
	// The rest of an exported object's metadata is the cluster's own.
	return unknown, objectmeta.SetObjectMeta(object.Object, &metav1.ObjectMeta{
		Name: metadata.Name, Namespace: metadata.Namespace, Labels: metadata.Labels, Annotations: metadata.Annotations, Finalizers: metadata.Finalizers,
	})
}

// validate returns what the API server would refuse in a new object.
func (s *schema) validate(ctx context.Context, object *unstructured.Unstructured) field.ErrorList {
	faults := slices.Concat(
		apivalidation.ValidateObjectMetaAccessor(object, s.namespaced, apivalidation.NameIsDNSSubdomain, field.NewPath("metadata")),
		validation.ValidateCustomResource(nil, object.Object, s.values),
		listtype.ValidateListSetsAndMaps(nil, s.structural, object.Object),
	)
	// The rules may assume the types, the required fields and the sizes.
	unsafe := []field.ErrorType{field.ErrorTypeTypeInvalid, field.ErrorTypeRequired, field.ErrorTypeNotSupported, field.ErrorTypeTooLong, field.ErrorTypeTooMany}
	if slices.ContainsFunc(faults, func(fault *field.Error) bool { return slices.Contains(unsafe, fault.Type) }) {
		return faults
	}
	broken, _ := s.rules.Validate(ctx, nil, s.structural, object.Object, nil, celconfig.RuntimeCELCostBudget)
	return append(faults, broken...)
}

// CheckUpdate returns the rules that would refuse to change a live object into next, such as those on immutable fields.
func (o *Object) CheckUpdate(ctx context.Context, live, next *unstructured.Unstructured) Findings {
	s, err := schemas[o.GetKind()]()
	if err != nil {
		return o.Faults(err)
	}
	broken, _ := s.rules.Validate(ctx, nil, s.structural, next.Object, live.Object, celconfig.RuntimeCELCostBudget)
	return o.Faults(broken.ToAggregate())
}
