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

// nesting counts the levels of maps and lists in JSON, before any time goes into decoding it.
func nesting(data []byte) (deepest int) {
	depth, quoted := 0, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' {
				i++
			}
		case c == '{' || c == '[':
			depth++
			deepest = max(deepest, depth)
		case c == '}' || c == ']':
			depth--
		}
	}
	return deepest
}
