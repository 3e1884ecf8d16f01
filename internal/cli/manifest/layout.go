package manifest

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// itemNodes returns the syntax of each object in a document: itself, or the items of a List.
func itemNodes(text []byte) []*yaml.Node {
	var root yaml.Node
	if yaml.Unmarshal(text, &root) != nil || len(root.Content) == 0 {
		return nil // JSON has escapes that YAML lacks
	}
	if items := Child(root.Content[0], "items"); items != nil {
		return items.Content
	}
	return root.Content
}

// Child returns the value of a mapping's key, through an alias if it is one, or nil.
func Child(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return resolved(mapping.Content[i+1])
		}
	}
	return nil
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// lineOf finds the line of a field's path, or of as much of the path as is written.
func lineOf(node *yaml.Node, path string) int {
	line := node.Line
	for path != "" {
		var next *yaml.Node
		next, line, path = descend(resolved(node), line, strings.TrimPrefix(path, "."))
		if node = next; node == nil {
			break
		}
	}
	return line
}

// descend takes the first step of a path. Keys may hold dots, so it tries each key against the path.
func descend(node *yaml.Node, line int, path string) (next *yaml.Node, nextLine int, rest string) {
	for i, child := range node.Content {
		steps := []string{fmt.Sprintf("[%d]", i)}
		if node.Kind == yaml.MappingNode {
			if i%2 == 1 {
				continue
			}
			steps, i = []string{child.Value, "[" + child.Value + "]"}, i+1
		}
		for _, step := range steps {
			if rest, found := strings.CutPrefix(path, step); found && (rest == "" || rest[0] == '.' || rest[0] == '[') {
				return node.Content[i], child.Line, rest
			}
		}
	}
	return nil, line, ""
}

// duplicate is a key that a mapping has twice. Readers keep the last and say nothing.
type duplicate struct {
	path        *field.Path
	line, first int
}

// duplicatesIn does not follow aliases: what they point to is checked where it is written.
func duplicatesIn(node *yaml.Node, path *field.Path) (found []duplicate) {
	switch node.Kind {
	case yaml.SequenceNode:
		for i, item := range node.Content {
			found = append(found, duplicatesIn(item, path.Index(i))...)
		}
	case yaml.MappingNode:
		lines := make(map[string]int, len(node.Content)/2)
		for i := 0; i < len(node.Content); i += 2 {
			key, value := node.Content[i], node.Content[i+1]
			if first, seen := lines[key.Value]; seen && key.Tag != "!!merge" {
				found = append(found, duplicate{path.Child(key.Value), key.Line, first})
			}
			if lines[key.Value] = key.Line; len(value.Content) > 0 {
				found = append(found, duplicatesIn(value, path.Child(key.Value))...)
			}
		}
	}
	return found
}
