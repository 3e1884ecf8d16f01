package v1alpha1

import "strings"

// Verb is something that a person asks of one version's rollout. It is written
// as the annotation Verb.Annotation() on the WorkerDeployment.
//
// A value of "<Build ID>" is acted on and removed. A value of
// "<Build ID>/<any text>" is acted on once and left in place, so it can live in Git.
type Verb string

// The verbs.
const (
	VerbRetry       Verb = "retry"
	VerbResume      Verb = "resume"
	VerbPromote     Verb = "promote"
	VerbPromoteFull Verb = "promote-full"
	VerbPause       Verb = "pause"
	VerbAbort       Verb = "abort"
)

// Verbs lists the verbs in the order that they are applied: the more cautious last, so that it wins.
func Verbs() []Verb {
	return []Verb{VerbRetry, VerbResume, VerbPromote, VerbPromoteFull, VerbPause, VerbAbort}
}

// Annotation returns the verb's annotation key.
func (v Verb) Annotation() string {
	return "shiftwork.io/" + string(v)
}

// Request is one verb's annotation.
//
// +kubebuilder:object:generate=false
type Request struct {
	Verb    Verb
	BuildID string
	// Value is the annotation's whole value.
	Value string
}

// Stays reports whether the annotation is left in place once it has been acted on.
func (r Request) Stays() bool {
	return strings.Contains(r.Value, "/")
}

// RequestsIn reads the requests among a WorkerDeployment's annotations.
func RequestsIn(annotations map[string]string) []Request {
	var requests []Request
	for _, verb := range Verbs() {
		if value, ok := annotations[verb.Annotation()]; ok {
			buildID, _, _ := strings.Cut(value, "/")
			requests = append(requests, Request{Verb: verb, BuildID: strings.TrimSpace(buildID), Value: value})
		}
	}
	return requests
}
