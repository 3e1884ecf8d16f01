package manifest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

var index = regexp.MustCompile(`\[\d+\]`)

// unknownField words a field that the schema lacks, with the likeliest mend.
func (s *schema) unknownField(path string) string {
	steps := strings.Split(index.ReplaceAllString(path, ""), ".")
	name, parent := steps[len(steps)-1], s.structural
	for _, step := range steps[:len(steps)-1] {
		child := parent.Properties[step]
		parent = itemOf(&child)
	}
	known := slices.Sorted(maps.Keys(parent.Properties))
	if path == "metadata."+name {
		known = []string{"name", "namespace", "labels", "annotations", "finalizers"}
	}
	if guess := nearest(name, known); guess != "" {
		return fmt.Sprintf("unknown field; did you mean %q?", guess)
	}
	for _, sibling := range known {
		child := parent.Properties[sibling]
		if _, has := itemOf(&child).Properties[name]; has && sibling != "status" {
			return fmt.Sprintf("unknown field; does it belong under %q?", sibling)
		}
	}
	return "unknown field; check its spelling and its indentation"
}

func itemOf(s *structural.Structural) *structural.Structural {
	if s.Items != nil {
		return s.Items
	}
	return s
}

// nearest returns the candidate that a word is most likely a slip for, or nothing.
func nearest(word string, candidates []string) (best string) {
	const longest = 64
	limit := min(1+len(word)/4, 3)
	for _, candidate := range candidates {
		if d := distance(strings.ToLower(word[:min(len(word), longest)]), strings.ToLower(candidate)); d <= limit {
			best, limit = candidate, d-1
		}
	}
	return best
}

// distance is Levenshtein's.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
