// Package jsontree compares unstructured Kubernetes data.
package jsontree

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
)

// Covers reports whether live has all that wanted has, allowing for what an API
// server does to an object: it adds fields, drops empty ones and respells quantities.
func Covers(live, wanted any) bool {
	switch wanted := wanted.(type) {
	case nil:
		return true
	case map[string]any:
		object, _ := live.(map[string]any)
		for key, value := range wanted {
			if !Covers(object[key], value) {
				return false
			}
		}
		return true
	case []any:
		items, _ := live.([]any)
		return slices.EqualFunc(items, wanted, Covers)
	}
	if live == nil {
		return reflect.ValueOf(wanted).IsZero()
	}
	return live == wanted || sameQuantity(live, wanted)
}

// sameQuantity holds only when live is the canonical spelling of wanted, so that "1.10" is not taken for "1.1".
func sameQuantity(live, wanted any) bool {
	text := fmt.Sprint(wanted)
	if text == fmt.Sprint(live) {
		return true
	}
	if len(text) > 12 { // parsing a long exponent is slow, and no quantity needs one
		return false
	}
	quantity, err := resource.ParseQuantity(text)
	return err == nil && resource.NewMilliQuantity(quantity.MilliValue(), quantity.Format).String() == live
}

// Hash digests a tree. Empty objects do not count, since controllers that
// write an object back through their own types add them.
func Hash(tree any) string {
	digest := sha256.New()
	if err := json.NewEncoder(digest).Encode(withoutEmpty(tree)); err != nil {
		return err.Error() // a tree from JSON always encodes
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
}

func withoutEmpty(tree any) any {
	switch tree := tree.(type) {
	case map[string]any:
		kept := make(map[string]any, len(tree))
		for key, value := range tree {
			if value = withoutEmpty(value); value != nil {
				kept[key] = value
			}
		}
		if len(kept) == 0 {
			return nil
		}
		return kept
	case []any:
		kept := make([]any, len(tree))
		for i, item := range tree {
			kept[i] = withoutEmpty(item)
		}
		return kept
	}
	return tree
}

// Differences lists, in order, the paths below path at which two trees differ.
func Differences(path string, a, b any) (paths []string) {
	switch a := a.(type) {
	case map[string]any:
		if b, ok := b.(map[string]any); ok {
			keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
			slices.Sort(keys)
			for _, key := range slices.Compact(keys) {
				paths = append(paths, Differences(path+"."+key, a[key], b[key])...)
			}
			return paths
		}
	case []any:
		if b, ok := b.([]any); ok {
			for i := range max(len(a), len(b)) {
				paths = append(paths, Differences(fmt.Sprintf("%s[%d]", path, i), at(a, i), at(b, i))...)
			}
			return paths
		}
	}
	if reflect.DeepEqual(a, b) {
		return nil
	}
	return []string{path}
}

func at(items []any, i int) any {
	if i < len(items) {
		return items[i]
	}
	return nil
}

// ReplaceString replaces, in place, every string in the tree that equals from.
func ReplaceString(tree any, from, to string) any {
	switch tree := tree.(type) {
	case map[string]any:
		for key, value := range tree {
			tree[key] = ReplaceString(value, from, to)
		}
	case []any:
		for i, item := range tree {
			tree[i] = ReplaceString(item, from, to)
		}
	case string:
		if tree == from {
			return to
		}
	}
	return tree
}
