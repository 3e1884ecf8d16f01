// Command trimcrd removes the descriptions inside each Pod template of a CRD.
// With them, the CRD is too large for the annotation that kubectl apply writes.
package main

import (
	"log"
	"os"

	"sigs.k8s.io/yaml"
)

func main() {
	path := os.Args[1]
	text, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	var crd map[string]any
	if err := yaml.Unmarshal(text, &crd); err != nil {
		log.Fatal(err)
	}
	trim(crd, false)
	if text, err = yaml.Marshal(crd); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(path, append([]byte("---\n"), text...), 0o644); err != nil {
		log.Fatal(err)
	}
}

// borrowed are the fields whose schemas come from Kubernetes, which documents them.
var borrowed = map[string]bool{"template": true, "conditions": true, "configMapKeyRef": true, "secretKeyRef": true}

func trim(node any, inside bool) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			trim(item, inside)
		}
	case map[string]any:
		if _, isText := node["description"].(string); isText && inside {
			delete(node, "description")
		}
		for key, value := range node {
			schema, isObject := value.(map[string]any)
			if !isObject || inside || !borrowed[key] {
				trim(value, inside)
				continue
			}
			trim(schema["properties"], true)
			trim(schema["items"], true)
		}
	}
}
