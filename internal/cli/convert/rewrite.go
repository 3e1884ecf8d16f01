package convert

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
)

var (
	oldName  = regexp.MustCompile(`Temporal(WorkerDeployment|Connection)`)
	numbered = regexp.MustCompile(`^Temporal(?:WorkerDeployment|Connection)_(\d+)_(?:List)?$`)
)

// rewriting is the result of converting one file.
type rewriting struct {
	text []byte
	// kinds counts the names that were changed.
	kinds int
	// exported says that an object still has the identity that a cluster gave it.
	exported bool
}

// rewrite changes the old kinds' names where they are the value of a kind, and no other byte. To
// tell those places from comments and other values, it numbers each mention, and parses that.
func rewrite(text []byte) (rewriting, error) {
	var result rewriting
	isKind := map[string]bool{}
	marked := eachMention(text, func(number, name string) string { return name + "_" + number + "_" })
	decoder := yaml.NewDecoder(bytes.NewReader(marked))
	for oldName.Match(text) {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return result, err
		}
		walk(&document, func(node *yaml.Node) {
			if found := numbered.FindStringSubmatch(value(node, "kind")); found != nil && inOurGroup(node) {
				isKind[found[1]] = true
				metadata := manifest.Child(node, "metadata")
				result.exported = result.exported || metadata != nil && value(metadata, "resourceVersion") != ""
			}
		})
	}
	result.kinds = len(isKind)
	result.text = eachMention(text, func(number, name string) string {
		if isKind[number] {
			return manifest.OldKinds[name]
		}
		return name
	})
	return result, nil
}

func eachMention(text []byte, replace func(number, name string) string) []byte {
	count := 0
	return oldName.ReplaceAllFunc(text, func(name []byte) []byte {
		count++
		return []byte(replace(strconv.Itoa(count), string(name)))
	})
}

func walk(node *yaml.Node, visit func(*yaml.Node)) {
	visit(node)
	for _, child := range node.Content {
		walk(child, visit)
	}
}

func value(mapping *yaml.Node, key string) string {
	if child := manifest.Child(mapping, key); child != nil {
		return child.Value
	}
	return ""
}

// inOurGroup also holds for a reference that names no group, as the target of a kustomize patch may.
func inOurGroup(mapping *yaml.Node) bool {
	group, _, _ := strings.Cut(cmp.Or(value(mapping, "apiVersion"), value(mapping, "apiGroup"), value(mapping, "group")), "/")
	return group == "" || group == v1alpha1.GroupVersion.Group
}
