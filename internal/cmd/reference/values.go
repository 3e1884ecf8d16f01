package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

func writeValues(p *page, path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return err
	}
	p.text("# Chart values", "An unknown key, or a value of the wrong type, fails the install. [Install](../install.md) has examples.")
	p.table("Value", "Default", "Meaning")
	return writeMapping(p, "", document.Content[0])
}

// writeMapping gives a row to each key that has a comment, and looks inside the others.
func writeMapping(p *page, prefix string, mapping *yaml.Node) error {
	for pair := range slices.Chunk(mapping.Content, 2) {
		name, comment, node := prefix+pair[0].Value, pair[0].HeadComment, pair[1]
		if comment == "" {
			if node.Kind != yaml.MappingNode || len(node.Content) == 0 {
				return fmt.Errorf("value %s needs a comment", name)
			}
			if err := writeMapping(p, name+".", node); err != nil {
				return err
			}
			continue
		}
		var value any
		if err := node.Decode(&value); err != nil {
			return err
		}
		text, err := json.Marshal(value)
		if err != nil {
			return err
		}
		p.row(code(name), code(strings.ReplaceAll(string(text), ",", ", ")), prose(strings.ReplaceAll(comment, "# ", "")))
	}
	return nil
}
