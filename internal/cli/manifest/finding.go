package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

// Severity says whether a finding stops a command.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Finding is a fault or a doubt, and where it is written.
type Finding struct {
	File     string   `json:"file"`
	Line     int      `json:"line,omitempty"`
	Severity Severity `json:"severity"`
	// Object is a kind and a name, as in "WorkerDeployment/orders".
	Object  string `json:"object,omitempty"`
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
}

// Findings is what a command has found so far.
type Findings []Finding

// Errors counts the findings that are not warnings.
func (f Findings) Errors() (count int) {
	for _, finding := range f {
		if finding.Severity == Error {
			count++
		}
	}
	return count
}

// Sorted returns the findings by file and line, each once.
func (f Findings) Sorted() Findings {
	sorted := append(Findings{}, f...)
	slices.SortFunc(sorted, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Object, b.Object), cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(sorted)
}

// Print gives each finding one line, in the form that editors and CI systems link to.
func (f Findings) Print(w io.Writer) error {
	out := screen.New(w)
	page := out.Page()
	for _, finding := range f.Sorted() {
		place, style := finding.File, screen.Red
		if finding.Line > 0 {
			place += fmt.Sprintf(":%d", finding.Line)
		}
		if finding.Severity == Warning {
			style = screen.Yellow
		}
		parts := slices.DeleteFunc([]string{finding.Object, finding.Field, finding.Message}, func(part string) bool { return part == "" })
		page.Line(screen.Bold.Of(place+": "), style.Of(string(finding.Severity)+": "), screen.Plain.Of(strings.Join(parts, ": ")))
	}
	return out.Print(page)
}

// Refuse prints the findings, and returns an error if any is one.
func (f Findings) Refuse(w io.Writer) error {
	if err := f.Print(w); err != nil {
		return err
	}
	if count := f.Sorted().Errors(); count > 0 {
		return fmt.Errorf("found %s in the manifests", screen.Count(count, "error"))
	}
	return nil
}

// Finding places a message at one of the object's fields, or at its start.
func (o *Object) Finding(severity Severity, path, format string, args ...any) Finding {
	finding := Finding{File: o.file, Severity: severity, Object: o.String(), Field: path, Message: fmt.Sprintf(format, args...)}
	if o.node != nil {
		finding.Line = o.offset + lineOf(o.node, path)
	}
	return finding
}

// Faults makes a finding of an error, or of each that it joins.
func (o *Object) Faults(err error) (findings Findings) {
	if err == nil {
		return nil
	}
	if several, ok := errors.AsType[utilerrors.Aggregate](err); ok && several.Error() == err.Error() {
		for _, one := range several.Errors() {
			findings = append(findings, o.Faults(one)...)
		}
		return findings
	}
	if fault, ok := errors.AsType[*field.Error](err); ok && fault.Error() == err.Error() {
		return Findings{o.Finding(Error, strings.TrimPrefix(fault.Field, "<nil>"), "%s", wording(*fault))}
	}
	return Findings{o.Finding(Error, "", "%v", err)}
}

// wording drops what the API server's message repeats, and a value too large to read.
func wording(fault field.Error) string {
	_, detail, repeats := strings.Cut(fault.Detail, " in body ")
	if repeats {
		fault.Detail = detail
	}
	if wanted, _, _ := strings.Cut(fault.Detail, ": "); fault.Type == field.ErrorTypeTypeInvalid && strings.HasPrefix(wanted, "must be of type") {
		return fmt.Sprintf("%s, not %v%s", wanted, fault.BadValue, quoting(wanted, fault.BadValue))
	}
	switch fault.BadValue.(type) {
	case string, bool, int, int32, int64, float64:
		if fault.BadValue != "object" && fault.BadValue != "array" {
			return fault.ErrorBody()
		}
	}
	if fault.Type == field.ErrorTypeInvalid {
		return fault.Detail
	}
	return fault.ErrorBody()
}

// quoting names the usual cause of a wrong type in YAML.
func quoting(wanted string, found any) string {
	switch wanted = strings.TrimPrefix(wanted, "must be of type "); {
	case found == "string" && slices.Contains([]string{"integer", "number", "boolean"}, wanted):
		return "; remove any quotes around it"
	case wanted == "string" && found != "object" && found != "array":
		return "; put quotes around it"
	}
	return ""
}
