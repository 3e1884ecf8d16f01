package operatorconfig

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/shiftwork-operator/shiftwork/plugins/host"
)

// maxTimeout keeps one hung plugin from holding a reconciler for long.
const maxTimeout = time.Minute

var checksum = regexp.MustCompile(`^[0-9a-f]{64}$`)

// plugin is one item of plugins, as it is written.
type plugin struct {
	Name   string `yaml:"name"`
	Path   string `yaml:"path"`
	SHA256 string `yaml:"sha256"`
	// Order is text, since the decoder would cut 1.5 down to 1, and read 010 as 8.
	Order      string            `yaml:"order"`
	Timeout    string            `yaml:"timeout"`
	Parameters yaml.Node         `yaml:"parameters"`
	Apply      apply             `yaml:"apply"`
	Args       []string          `yaml:"args"`
	Env        map[string]string `yaml:"env"`
}

func (d *document) specs(dir string) ([]host.Spec, field.ErrorList) {
	var specs []host.Spec
	var faults field.ErrorList
	for i, written := range d.Plugins {
		at := field.NewPath("plugins").Index(i)
		if slices.ContainsFunc(specs, func(other host.Spec) bool { return other.Name == written.Name }) {
			faults = append(faults, field.Duplicate(at.Child("name"), written.Name))
		}
		spec, more := written.spec(dir, at)
		specs, faults = append(specs, spec), append(faults, more...)
	}
	return specs, faults
}

func (p plugin) spec(dir string, at *field.Path) (host.Spec, field.ErrorList) {
	spec := host.Spec{Name: p.Name, Path: filepath.Clean(p.Path), SHA256: strings.ToLower(p.SHA256), Args: p.Args, Env: p.Env}
	if !filepath.IsAbs(p.Path) {
		spec.Path = filepath.Join(dir, p.Path)
	}
	var faults field.ErrorList
	check := func(ok bool, key, value, mend string) {
		switch {
		case ok:
		case value == "":
			faults = append(faults, field.Required(at.Child(key), mend))
		default:
			faults = append(faults, field.Invalid(at.Child(key), value, mend))
		}
	}
	check(len(validation.IsDNS1123Label(p.Name)) == 0, "name", p.Name, "use at most 63 lower-case letters, digits and inner dashes")
	check(!host.IsReserved(p.Name), "name", p.Name, "is a built-in transformer's; choose another")
	check(p.Path != "", "path", p.Path, "name the plugin's file")
	check(checksum.MatchString(spec.SHA256), "sha256", p.SHA256, "give the 64 hex digits that sha256sum prints for the file")
	for _, name := range slices.Sorted(maps.Keys(p.Env)) {
		check(len(validation.IsRelaxedEnvVarName(name)) == 0, "env", name, "a variable's name is printable ASCII, with no '='")
	}
	var err error
	if p.Order != "" {
		spec.Order, err = strconv.Atoi(p.Order)
		check(err == nil, "order", p.Order, "must be a whole number")
	}
	if p.Timeout != "" {
		spec.Timeout, err = time.ParseDuration(p.Timeout)
		check(err == nil && spec.Timeout > 0 && spec.Timeout <= maxTimeout, "timeout", p.Timeout, "must be a duration with a unit, such as 5s, above 0 and at most 1m")
	}
	if spec.Parameters, err = toJSON(&p.Parameters); err != nil {
		faults = append(faults, field.Invalid(at.Child("parameters"), field.OmitValueType{}, err.Error()))
	}
	if spec.Selector, err = p.Apply.selector(); err != nil {
		faults = append(faults, field.Invalid(at.Child("apply"), field.OmitValueType{}, err.Error()))
	}
	return spec, faults
}

func toJSON(node *yaml.Node) (json.RawMessage, error) {
	if node.IsZero() {
		return nil, nil
	}
	keepText(node, map[*yaml.Node]bool{})
	var parameters map[string]any
	if err := node.Decode(&parameters); err != nil {
		return nil, reword(err)
	}
	if parameters == nil {
		return nil, nil
	}
	return json.Marshal(parameters)
}

// keepText leaves as written what JSON has no type for: dates, and keys that look like numbers.
func keepText(node *yaml.Node, seen map[*yaml.Node]bool) {
	if node == nil || seen[node] {
		return
	}
	seen[node] = true
	keepText(node.Alias, seen)
	for i, child := range node.Content {
		isKey := node.Kind == yaml.MappingNode && i%2 == 0 && child.Kind == yaml.ScalarNode && child.Tag != "!!merge"
		if isKey || child.Tag == "!!timestamp" {
			child.Tag = "!!str"
		}
		keepText(child, seen)
	}
}

// apply is either a word or a label selector.
type apply struct {
	word   string
	labels *labelSelector
}

type labelSelector struct {
	MatchLabels      map[string]string                 `yaml:"matchLabels"`
	MatchExpressions []metav1.LabelSelectorRequirement `yaml:"matchExpressions"`
}

// UnmarshalYAML has the one signature under which the decoder stays strict.
func (a *apply) UnmarshalYAML(unmarshal func(any) error) error {
	if unmarshal(&a.word) == nil {
		return nil
	}
	return unmarshal(&a.labels)
}

func (a apply) selector() (labels.Selector, error) {
	switch {
	case a.labels != nil && len(a.labels.MatchLabels)+len(a.labels.MatchExpressions) == 0:
		return nil, errors.New("the selector is empty; write All to select every WorkerDeployment")
	case a.labels != nil:
		return metav1.LabelSelectorAsSelector(&metav1.LabelSelector{MatchLabels: a.labels.MatchLabels, MatchExpressions: a.labels.MatchExpressions})
	case a.word == "All":
		return labels.Everything(), nil
	case a.word == "OnRequest" || a.word == "":
		return nil, nil
	}
	return nil, fmt.Errorf("%q is not All, OnRequest, or a selector with matchLabels or matchExpressions", a.word)
}
