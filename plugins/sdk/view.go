package sdk

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
)

// view is an object read as a Go type that may lack some of its fields.
type view[T any] struct {
	value T
	// original is the whole object, and known is as much of it as T holds.
	original, known map[string]any
}

func open[T any](object map[string]any) (*view[T], error) {
	v := &view[T]{original: object}
	// The converter shares untyped values with its input.
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(clone(object).(map[string]any), &v.value)
	if err == nil {
		v.known, err = runtime.DefaultUnstructuredConverter.ToUnstructured(&v.value)
	}
	return v, err
}

// save returns the original, with the changes that lead from the view's first value to edited.
func (v *view[T]) save(edited *T) (map[string]any, error) {
	after, err := runtime.DefaultUnstructuredConverter.ToUnstructured(edited)
	if err != nil {
		return nil, err
	}
	return mergeObject(v.original, v.known, after), nil
}

// merge applies the difference between before and after to original. It modifies none of them.
func merge(original, before, after any) any {
	switch after := after.(type) {
	case map[string]any:
		if original, ok := original.(map[string]any); ok {
			before, _ := before.(map[string]any)
			return mergeObject(original, before, after)
		}
	case []any:
		original, _ := original.([]any)
		if before, _ := before.([]any); len(before) == len(original) {
			return mergeList(original, before, after)
		}
	}
	return after
}

func mergeObject(original, before, after map[string]any) map[string]any {
	merged := make(map[string]any, len(original))
	maps.Copy(merged, original)
	for key := range before {
		if _, kept := after[key]; !kept {
			delete(merged, key)
		}
	}
	for key, value := range after {
		if old, had := before[key]; !had || !equal(old, value) {
			merged[key] = merge(original[key], old, value)
		}
	}
	return merged
}

func mergeList(original, before, after []any) []any {
	merged := slices.Clone(after)
	for to, from := range pairItems(before, after) {
		if equal(before[from], after[to]) {
			merged[to] = original[from]
		} else {
			merged[to] = merge(original[from], before[from], after[to])
		}
	}
	return merged
}

// equal is reflect.DeepEqual, made quick for JSON.
func equal(a, b any) bool {
	switch a := a.(type) {
	case string, int64, bool, nil:
		return a == b
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, equal)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, equal)
	}
	return reflect.DeepEqual(a, b)
}

// clone copies JSON. Unlike runtime.DeepCopyJSON, it accepts the int that an author may have set.
func clone(value any) any {
	switch value := value.(type) {
	case map[string]any:
		copied := make(map[string]any, len(value))
		for key, item := range value {
			copied[key] = clone(item)
		}
		return copied
	case []any:
		copied := make([]any, len(value))
		for i, item := range value {
			copied[i] = clone(item)
		}
		return copied
	}
	return value
}
