package transformers

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

var nameHash = regexp.MustCompile(`-[0-9a-f]{10}$`)

// ObjectName is the name that the pipeline gives to an object that a transformer
// adds, from its short name (or its kind, if it has none) and its Manifest.Group.
// Use it to refer to the object, and to find it in rendered output. A name that
// is already in this form is returned as it is.
func (v Version) ObjectName(short, group string) string {
	if v.hasNamed(short) {
		return short
	}
	return v1alpha1.ObjectName(v.Name, strings.ToLower(short), v.BuildID, cmp.Or(group, v1alpha1.DefaultGroup))
}

// hasNamed goes by the name's shape: a short name cannot be read back from a full one to check the hash.
func (v Version) hasNamed(name string) bool {
	if len(name) > v1alpha1.MaxNameLength || !nameHash.MatchString(name) {
		return false
	}
	// v1alpha1.ObjectName leaves a part named "default" out of the readable text.
	return v.Name == v1alpha1.DefaultGroup || strings.HasPrefix(name, nameHash.ReplaceAllString(v1alpha1.ObjectName(v.Name), ""))
}

func (v Version) copyName(template, group string) string {
	return v1alpha1.ObjectName(v.Name, template, v.BuildID, group)
}

func (v Version) temporalName() string {
	return v1alpha1.TemporalName(v.Namespace, v.Name)
}

// metricName is temporalName as Temporal's metrics spell it.
func (v Version) metricName() string {
	return v.Namespace + "_" + v.Name
}
