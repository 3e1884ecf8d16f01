package sdk

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	kjson "sigs.k8s.io/json"
)

// parameter is one top-level field of a parameter struct.
type parameter struct {
	name     string
	index    []int
	typ      reflect.Type
	required bool
}

func parametersOf(typ reflect.Type) []parameter {
	if typ.Kind() != reflect.Struct {
		return nil
	}
	var all []parameter
	for field := range typ.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && name == "":
			for _, inner := range parametersOf(field.Type) {
				inner.index = slices.Concat(field.Index, inner.index)
				all = append(all, inner)
			}
		case field.IsExported() && name != "-":
			all = append(all, parameter{cmp.Or(name, field.Name), field.Index, field.Type, field.Tag.Get("required") == "true"})
		}
	}
	return all
}

func decodeParameters[P any](data json.RawMessage) (P, error) {
	var parameters P
	if len(data) > 0 {
		unknown, err := kjson.UnmarshalStrict(data, &parameters)
		if err != nil {
			return parameters, explainDecode[P](data, err)
		}
		if len(unknown) > 0 {
			return parameters, explainUnknown(unknown, parametersOf(reflect.TypeFor[P]()))
		}
	}
	for _, p := range parametersOf(reflect.TypeFor[P]()) {
		if p.required && reflect.ValueOf(parameters).FieldByIndex(p.index).IsZero() {
			return parameters, fmt.Errorf("parameter %q is required", p.name)
		}
	}
	return parameters, nil
}

func explainUnknown(faults []error, known []parameter) error {
	var clauses, names []string
	for _, fault := range faults {
		clauses = append(clauses, strings.Replace(fault.Error(), "field", "parameter", 1))
	}
	for _, p := range known {
		names = append(names, p.name)
	}
	return fmt.Errorf("%s; it takes %s", strings.Join(clauses, ", "), cmp.Or(strings.Join(names, ", "), "none"))
}

// explainDecode decodes one parameter at a time, since a type's own decoder,
// such as a quantity's, does not say which field it was given.
func explainDecode[P any](data json.RawMessage, cause error) error {
	var fields map[string]json.RawMessage
	if json.Unmarshal(data, &fields) != nil {
		return errors.New("parameters must be a JSON object")
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		alone, err := json.Marshal(map[string]json.RawMessage{name: fields[name]})
		if err == nil {
			err = kjson.UnmarshalCaseSensitivePreserveInts(alone, new(P))
		}
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			if strings.HasPrefix(mistyped.Field, name+".") {
				name = mistyped.Field
			}
			return fmt.Errorf("parameter %q: want %s, got %s", name, typeName(mistyped.Type), mistyped.Value)
		}
		if err != nil {
			return fmt.Errorf("parameter %q: %w", name, err)
		}
	}
	return fmt.Errorf("parameters: %w", cause)
}

// typeName is a Go type, in the words of someone who writes YAML.
func typeName(typ reflect.Type) string {
	switch typ.Kind() {
	case reflect.Pointer:
		return typeName(typ.Elem())
	case reflect.Struct, reflect.Map:
		return "object"
	case reflect.Slice, reflect.Array:
		return "list"
	case reflect.Interface:
		return "any value"
	default:
		return typ.Kind().String()
	}
}
