package transformers

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	kjson "sigs.k8s.io/json"
)

// tree is a decoded JSON object.
type tree = map[string]any

// dig returns the object at path, or nil where there is none.
func dig(node any, path ...string) tree {
	object, _ := node.(tree)
	for _, key := range path {
		object, _ = object[key].(tree)
	}
	return object
}

// ensure returns the object under key, making it if it is absent or null. It
// returns nil if something else is there.
func ensure(parent tree, key string) tree {
	if parent != nil && parent[key] == nil {
		parent[key] = tree{}
	}
	return dig(parent, key)
}

func listAt(parent tree, key string) []any {
	list, _ := parent[key].([]any)
	return list
}

func isBlank(value any) bool {
	return value == nil || value == ""
}

func toTree(values map[string]string) tree {
	object := make(tree, len(values))
	for key, value := range values {
		object[key] = value
	}
	return object
}

// holds reports whether object has every one of values.
func holds(object tree, values map[string]string) bool {
	for key, value := range values {
		if object[key] != value {
			return false
		}
	}
	return true
}

// equals reports whether object has values and nothing else.
func equals(object tree, values map[string]string) bool {
	return len(object) == len(values) && holds(object, values)
}

// fill gives parent[key] the values if it is empty, and reports whether it now has exactly those.
func fill(parent tree, key string, values map[string]string) bool {
	object := ensure(parent, key)
	if object != nil && len(object) == 0 {
		parent[key] = toTree(values)
		return true
	}
	return equals(object, values)
}

func decodeTree(data []byte) (tree, error) {
	var object tree
	if nesting(data) > MaxDepth {
		return nil, fmt.Errorf("nests more than %d levels deep; flatten it", MaxDepth)
	}
	if err := kjson.UnmarshalCaseSensitivePreserveInts(data, &object); err != nil || object == nil {
		return nil, errors.New("must be an object")
	}
	return object, nil
}

// recode copies from into to by way of JSON, as the API server would read it.
func recode(from, to any) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return kjson.UnmarshalCaseSensitivePreserveInts(data, to)
}

// Faults are found with paths relative to an object, and get their prefix on the
// way out, so that a walk that finds none builds no path. They omit the value,
// which may have been filled in for a stand-in version.

func invalid(path, detail string) field.ErrorList {
	return field.ErrorList{{Type: field.ErrorTypeInvalid, Field: path, BadValue: field.OmitValueType{}, Detail: detail}}
}

func forbidden(path, detail string) field.ErrorList {
	return field.ErrorList{{Type: field.ErrorTypeForbidden, Field: path, BadValue: "", Detail: detail}}
}

func required(path, detail string) field.ErrorList {
	return field.ErrorList{{Type: field.ErrorTypeRequired, Field: path, BadValue: "", Detail: detail}}
}

// under puts prefix before each fault's path.
func under(prefix string, faults field.ErrorList) field.ErrorList {
	for _, fault := range faults {
		if fault.Field != "" && !strings.HasPrefix(fault.Field, "[") {
			fault.Field = "." + fault.Field
		}
		fault.Field = prefix + fault.Field
	}
	return faults
}

// underIndex puts a list's path and an index before each fault's path.
func underIndex(list string, index int, faults field.ErrorList) field.ErrorList {
	if len(faults) == 0 {
		return nil
	}
	return under(fmt.Sprintf("%s[%d]", list, index), faults)
}

// tidy sorts faults and drops repeats. They end up in conditions, which must not change between passes.
func tidy(faults field.ErrorList) field.ErrorList {
	slices.SortFunc(faults, func(a, b *field.Error) int {
		return cmp.Or(cmp.Compare(a.Field, b.Field), cmp.Compare(a.Detail, b.Detail))
	})
	return slices.CompactFunc(faults, sameFault)
}

func sameFault(a, b *field.Error) bool {
	return a.Field == b.Field && a.Detail == b.Detail
}

// objectError says which object the faults belong to.
func objectError(m Manifest, faults field.ErrorList) error {
	if len(faults) == 0 {
		return nil
	}
	return fmt.Errorf("%s %q: %w", m.Object.GetKind(), m.Object.GetName(), tidy(faults).ToAggregate())
}
