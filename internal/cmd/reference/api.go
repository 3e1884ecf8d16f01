package main

import (
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/config/crd"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
)

type schema = apiextensionsv1.JSONSchemaProps

// kubernetesTypes are the fields whose insides Kubernetes documents.
var kubernetesTypes = map[string]string{
	"conditions": "list of Condition", "configMapKeyRef": "ConfigMapKeySelector", "secretKeyRef": "SecretKeySelector", "apiKeySecretRef": "SecretKeySelector",
}

func writeAPI(p *page) error {
	p.text("# API", "Every kind is in `temporal.io/v1alpha1`. `kubectl explain` shows the same text. A field marked required must be set whenever its parent is.")
	paths, err := fs.Glob(crd.Bases, "bases/*.yaml")
	if err != nil {
		return err
	}
	var definitions []apiextensionsv1.CustomResourceDefinition
	for _, path := range paths {
		text, err := crd.Bases.ReadFile(path)
		if err != nil {
			return err
		}
		var definition apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(text, &definition); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		definitions = append(definitions, definition)
	}
	for _, definition := range slices.Concat(definitions[2:], definitions[:2]) { // workers before connections
		names, root := definition.Spec.Names, definition.Spec.Versions[0].Schema.OpenAPIV3Schema
		p.text("## "+names.Kind, prose(root.Description))
		p.text(fmt.Sprintf("Scope: %s. Names for kubectl: `%s`.", definition.Spec.Scope, strings.Join(append(names.ShortNames, names.Plural), "`, `")))
		fields := &fieldTable{page: p, described: map[string]schema{}}
		for _, part := range []string{"spec", "status"} {
			p.table("Field", "Type", "Meaning")
			fields.write(part, root.Properties[part], slices.Contains(root.Required, part))
		}
	}
	return nil
}

// fieldTable writes one kind's fields. An object that is like an earlier one refers to it.
type fieldTable struct {
	*page
	described map[string]schema
}

func (t *fieldTable) write(path string, s schema, required bool) {
	inner, innerPath := s, path
	if s.Items != nil {
		inner, innerPath = *s.Items.Schema, path+"[]"
	}
	kind, borrowed := borrowedType(path, s)
	if !borrowed {
		kind = typeOf(s)
	}
	if required {
		kind += ", required"
	}
	meaning := strings.TrimSpace(prose(s.Description) + limitsOf(s))
	if borrowed || len(inner.Properties) == 0 {
		t.row(code(path), kind, meaning)
		return
	}
	for earlier, other := range t.described {
		if reflect.DeepEqual(other.Properties, inner.Properties) {
			t.row(code(path), kind, meaning+" Its fields are those of "+code(earlier)+".")
			return
		}
	}
	t.described[innerPath] = inner
	t.row(code(path), kind, meaning)
	for _, name := range slices.Sorted(maps.Keys(inner.Properties)) {
		t.write(innerPath+"."+name, inner.Properties[name], slices.Contains(inner.Required, name))
	}
}

func borrowedType(path string, s schema) (string, bool) {
	name := path[strings.LastIndex(path, ".")+1:]
	for field, kind := range map[string]string{"metadata": "PodTemplateSpec", "rollingUpdate": "DeploymentStrategy", "fieldPath": "ObjectReference"} {
		if _, has := s.Properties[field]; has {
			return kind, true
		}
	}
	kind, ok := kubernetesTypes[name]
	return kind, ok
}

func typeOf(s schema) string {
	switch {
	case s.Items != nil:
		return "list of " + typeOf(*s.Items.Schema)
	case s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil:
		return "map of " + typeOf(*s.AdditionalProperties.Schema)
	case s.Format == "date-time":
		return "time"
	case s.Type == "":
		return "any JSON"
	}
	return s.Type
}

func limitsOf(s schema) (limits string) {
	if len(s.Enum) > 0 {
		var values []string
		for _, value := range s.Enum {
			values = append(values, code(strings.Trim(string(value.Raw), `"`)))
		}
		limits += " One of " + strings.Join(values, ", ") + "."
	}
	if s.Minimum != nil {
		limits += fmt.Sprintf(" Minimum %v.", *s.Minimum)
	}
	if s.Maximum != nil {
		limits += fmt.Sprintf(" Maximum %v.", *s.Maximum)
	}
	if s.MaxLength != nil {
		limits += fmt.Sprintf(" At most %d characters.", *s.MaxLength)
	}
	if s.MaxItems != nil {
		limits += fmt.Sprintf(" At most %d items.", *s.MaxItems)
	}
	if s.Default != nil && s.Type != "object" {
		limits += " Default " + code(strings.Trim(string(s.Default.Raw), `"`)) + "."
	}
	return limits
}
