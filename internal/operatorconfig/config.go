// Package operatorconfig reads and watches the operator's --config file.
package operatorconfig

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/shiftwork-operator/shiftwork/plugins/host"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// maxFileBytes is the most that a ConfigMap holds.
const maxFileBytes = 1 << 20

var errEmpty = errors.New(`is empty; write "plugins: []" to have no plugins`)

// Config is a valid config file. The zero value has no plugins and the default kinds.
type Config struct {
	// Plugins have absolute paths and lower-case checksums.
	Plugins []host.Spec
	kinds   transformers.Kinds
}

// Kinds lists what may be attached to a version. It is never nil.
func (c *Config) Kinds() transformers.Kinds {
	if c.kinds == nil {
		return transformers.DefaultKinds()
	}
	return slices.Clone(c.kinds)
}

// document is the file as it is written.
type document struct {
	Plugins          []plugin           `yaml:"plugins"`
	AllowedResources *[]allowedResource `yaml:"allowedResources"`
}

type allowedResource struct {
	APIGroups []string `yaml:"apiGroups"`
	Kinds     []string `yaml:"kinds"`
	// Resources is for the chart, which writes RBAC rules from the same value.
	Resources []string `yaml:"resources"`
}

// Load reads the file at path. An empty path gives the zero Config.
func Load(path string) (*Config, error) {
	if path == "" {
		return &Config{}, nil
	}
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	return parse(path, data)
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("read the config file: %w", err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("read the config file: %w", err)
	}
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("config file %s: is larger than %d MiB", path, maxFileBytes>>20)
	}
	return data, nil
}

func parse(path string, data []byte) (*Config, error) {
	written, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("config file %s: %w", path, err)
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, fmt.Errorf("config file %s: %w", path, err)
	}
	specs, pluginFaults := written.specs(dir)
	kinds, kindFaults := written.kinds()
	if faults := slices.Concat(pluginFaults, kindFaults); len(faults) > 0 {
		return nil, fmt.Errorf("config file %s: %w", path, faults.ToAggregate())
	}
	return &Config{Plugins: specs, kinds: kinds}, nil
}

func decode(data []byte) (*document, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	var found *document
	for {
		var next *document
		switch err := decoder.Decode(&next); {
		case errors.Is(err, io.EOF) && found == nil:
			return nil, errEmpty
		case errors.Is(err, io.EOF):
			return found, nil
		case err != nil:
			return nil, reword(err)
		case next != nil && found != nil:
			return nil, errors.New("holds more than one YAML document; join them")
		case next != nil:
			found = next
		}
	}
}

var (
	unknownKey = regexp.MustCompile(`field (.*) not found in type \S+`)
	wrongType  = regexp.MustCompile(`cannot unmarshal (.*) into (\S+)`)
)

// reword takes Go's type names out of the decoder's errors.
func reword(err error) error {
	typeErr, ok := errors.AsType[*yaml.TypeError](err)
	if !ok {
		return err
	}
	faults := make([]string, len(typeErr.Errors))
	for i, fault := range typeErr.Errors {
		if match := wrongType.FindStringSubmatch(fault); match != nil {
			want := match[2]
			if strings.HasPrefix(want, "[]") {
				want = "a list"
			} else if strings.ContainsAny(want, ".[") {
				want = "a mapping"
			}
			fault = strings.Replace(fault, match[0], "want "+want+", got "+strings.TrimPrefix(match[1], "!!"), 1)
		}
		faults[i] = unknownKey.ReplaceAllString(fault, `unknown key "$1"`)
	}
	return errors.New(strings.Join(faults, "; "))
}

var (
	apiGroupName = regexp.MustCompile(`^[a-z0-9.-]*$`)
	kindName     = regexp.MustCompile(`^[A-Z][A-Za-z0-9-]*$`)
)

func (d *document) kinds() (transformers.Kinds, field.ErrorList) {
	if d.AllowedResources == nil {
		return nil, nil
	}
	kinds := transformers.Kinds{}
	var faults field.ErrorList
	for i, resource := range *d.AllowedResources {
		at := field.NewPath("allowedResources").Index(i)
		faults = slices.Concat(faults,
			checkNames(at.Child("apiGroups"), resource.APIGroups, apiGroupName, `name each API group with no version or wildcard, such as keda.sh, or "" for the core group`),
			checkNames(at.Child("kinds"), resource.Kinds, kindName, "name each kind as a manifest does, such as ScaledObject"))
		for _, group := range resource.APIGroups {
			for _, name := range resource.Kinds {
				if kind := (schema.GroupKind{Group: group, Kind: name}); !kinds.Has(kind) {
					kinds = append(kinds, kind)
				}
			}
		}
	}
	return kinds, faults
}

func checkNames(at *field.Path, names []string, valid *regexp.Regexp, mend string) field.ErrorList {
	if len(names) == 0 {
		return field.ErrorList{field.Required(at, mend)}
	}
	var faults field.ErrorList
	for i, name := range names {
		if !valid.MatchString(name) {
			faults = append(faults, field.Invalid(at.Index(i), name, mend))
		}
	}
	return faults
}
