package transformers

// Limits on one render, far above real use.
const (
	// MaxTemplateBytes bounds the JSON of a template, and of each override.
	MaxTemplateBytes = 256 << 10
	// MaxDepth bounds how deeply maps and lists nest in a template, an override or a transformer's object.
	MaxDepth = 64
	// MaxObjects bounds a version's manifests, its Deployments included.
	MaxObjects = 256
)

// nestsDeeper reports whether node has more than limit levels of maps and lists.
func nestsDeeper(node any, limit int) bool {
	switch node := node.(type) {
	case map[string]any:
		for _, child := range node {
			if limit > 0 && nestsDeeper(child, limit-1) {
				return true
			}
		}
		return limit == 0
	case []any:
		for _, child := range node {
			if limit > 0 && nestsDeeper(child, limit-1) {
				return true
			}
		}
		return limit == 0
	}
	return false
}
