package loop

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/internal/jsontree"
)

// agreement is a live object that was found, or made, as wanted. Comparing later
// states with it, not with the rendering, is what tells an edit from an admission default.
type agreement struct {
	wanted          *wanted
	resourceVersion string
	uid             types.UID
	generation      int64
	content         string
	// unstamped says that noting what admission made of it has not succeeded yet.
	unstamped bool
	mends     fight
}

func (p *pass) differs(v *version, f *fix) bool {
	w, agreed := f.wanted, v.agreed[f.key()]
	// Until Temporal has been asked, a version's role is a guess.
	guessing := !w.IsDeployment() && p.link != nil && !p.state.Routing.Known && p.state.Routing.Problem == ""
	switch {
	case f.live == nil:
		f.tampered = agreed != nil
		return true
	case w.createOnly, f.live.GetDeletionTimestamp() != nil:
		return false
	case agreed != nil && agreed.wanted == w && agreed.resourceVersion == f.live.GetResourceVersion() && !agreed.unstamped:
		return false
	}
	if last, _ := stampOf(f.live); last.Hash != w.stamp.Hash || !hasOwners(f.live, w.Object.GetOwnerReferences()) {
		return !guessing
	}
	if agreed != nil && agreed.wanted.stamp.Hash == w.stamp.Hash {
		f.tampered = agreed.contentOf(w, f.live) != agreed.content
	} else {
		live := asUnstructured(f.live)
		f.tampered = !jsontree.Covers(w.content(live), w.content(w.admitted(live)))
	}
	f.tampered = f.tampered || !hasAll(f.live.GetLabels(), w.Object.GetLabels()) || !hasAll(f.live.GetAnnotations(), w.Object.GetAnnotations())
	if f.stampOnly = !f.tampered && agreed != nil && agreed.unstamped; !f.tampered && !f.stampOnly {
		v.agree(w, f.live)
	}
	return f.tampered || f.stampOnly
}

// unchanged reports whether the object is still as it was agreed, which spares looking at it again.
func (v *version) unchanged(live Object) bool {
	agreed := v.agreed[keyOf(live)]
	return agreed != nil && agreed.resourceVersion == live.GetResourceVersion()
}

func (v *version) agree(w *wanted, live Object) {
	key := keyOf(live)
	if v.agreed[key] == nil {
		v.agreed[key] = &agreement{}
	}
	a := v.agreed[key]
	a.unstamped, a.content = false, a.contentOf(w, live)
	a.wanted, a.resourceVersion, a.uid, a.generation = w, live.GetResourceVersion(), live.GetUID(), live.GetGeneration()
}

// contentOf hashes what is wanted of a live object. Most news of a Deployment is its status, which leaves the generation alone.
func (a *agreement) contentOf(w *wanted, live Object) string {
	if w.IsDeployment() && a.wanted != nil && a.wanted.stamp.Hash == w.stamp.Hash && a.uid == live.GetUID() && a.generation == live.GetGeneration() {
		return a.content
	}
	return jsontree.Hash(w.content(asUnstructured(live)))
}

func asUnstructured(object Object) *unstructured.Unstructured {
	if u, ok := object.(*unstructured.Unstructured); ok {
		return u
	}
	return &unstructured.Unstructured{Object: tree(object)}
}

func hasAll(entries, wanted map[string]string) bool {
	return labels.SelectorFromValidatedSet(wanted).Matches(labels.Set(entries))
}

func hasOwners(object Object, owners []metav1.OwnerReference) bool {
	live := object.GetOwnerReferences()
	return !slices.ContainsFunc(owners, func(owner metav1.OwnerReference) bool {
		return !slices.ContainsFunc(live, func(ref metav1.OwnerReference) bool { return ref.UID == owner.UID })
	})
}
