package loop

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// finalizerPatience is how long a deleted autoscaler holds up a scale-down. KEDA's finalizer needs KEDA running.
const finalizerPatience = time.Minute

// fix is one write that brings a version's objects in line: a creation when live is nil, a deletion when wanted is.
type fix struct {
	wanted *wanted
	live   Object
	// tampered says that someone else edited or deleted the object.
	tampered bool
	// stampOnly says that the object is right, and its stamp has yet to say so.
	stampOnly bool
	copy      *attachment
}

// attachment is how one attached object stands.
type attachment struct {
	template, name string
	err            error
}

// observeObjects renders each version, and compares the result with what is live.
func (p *pass) observeObjects(ctx context.Context) {
	var kinds []schema.GroupVersionKind
	postures := make([]detectors.Posture, len(p.state.Versions))
	for i := range p.state.Versions {
		v := p.versions[p.state.Versions[i].BuildID]
		if !v.stored {
			continue
		}
		postures[i] = p.state.Posture(&p.state.Versions[i])
		for _, w := range p.render(ctx, v, postures[i]).objects {
			if kind := w.Object.GroupVersionKind(); !w.IsDeployment() && !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
		}
	}
	attached, unusable := p.Cluster.Attached(ctx, p.key, kinds)
	if len(unusable) == 0 {
		p.memo.unusableSince = time.Time{}
	} else {
		p.memo.unusableSince = cmp.Or(p.memo.unusableSince, p.now)
		p.trouble.LookAgainAt(p.now.Add(backoff(p.now.Sub(p.memo.unusableSince)/4, 2*time.Second, 15*time.Second)))
	}
	for _, object := range recent(ctx, p, attached) {
		id, _, _ := unstructured.NestedString(object.Object, "metadata", "labels", v1alpha1.LabelBuildID)
		switch v := p.versions[id]; {
		case v != nil && (v.unchanged(object) || p.owns(object)):
			v.attached = append(v.attached, object)
		case v != nil:
			v.bystanders = append(v.bystanders, object)
		case p.owns(object) && len(p.state.Faults) == 0:
			p.strays = append(p.strays, object)
		}
	}
	for i := range p.state.Versions {
		seen := &p.state.Versions[i]
		if v := p.versions[seen.BuildID]; v.stored {
			p.compare(v, postures[i], unusable)
			p.describeObjects(v, seen, unusable)
		}
	}
}

func (p *pass) compare(v *version, posture detectors.Posture, unusable map[schema.GroupVersionKind]error) {
	kept := map[objectKey]bool{}
	byName := make(map[string][]*unstructured.Unstructured, len(v.attached))
	for _, live := range v.attached {
		byName[live.GetName()] = append(byName[live.GetName()], live)
	}
	var writes []fix
	for _, w := range v.rendering.objects {
		f := fix{wanted: w, live: v.find(w, byName)}
		if f.live != nil {
			kept[keyOf(f.live)] = true
		}
		if !w.IsDeployment() {
			f.copy = &attachment{template: w.Template, name: w.Object.GetName(), err: unusable[w.Object.GroupVersionKind()]}
			if f.live != nil {
				f.copy.name = f.live.GetName()
			} else if f.copy.err == nil && w.isScaler() {
				f.copy.err = v.rivalScaler(w)
			}
			if v.copies = append(v.copies, f.copy); f.copy.err != nil {
				continue
			}
		}
		if p.differs(v, &f) {
			writes = append(writes, f)
		}
	}
	maps.DeleteFunc(v.agreed, func(key objectKey, _ *agreement) bool {
		return !kept[key] && !slices.ContainsFunc(writes, func(f fix) bool { return f.key() == key })
	})
	v.fixes = append(p.unwanted(v, posture, kept), writes...)
	if len(v.fixes) == 0 { // an earlier revision may own objects until they have been updated
		for _, object := range v.replaced {
			v.fixes = append(v.fixes, fix{live: object})
		}
	}
}

// find returns the live object for a wanted one, or nil. A template's copy is
// also known by its owner, since an adopted one has another name.
func (v *version) find(w *wanted, byName map[string][]*unstructured.Unstructured) Object {
	if w.IsDeployment() {
		if d := v.deployment(w.Group); d != nil {
			return d
		}
		return nil
	}
	// A kind is listed once in each API version that is wanted.
	sameKind := func(live *unstructured.Unstructured) bool {
		return live.GetKind() == w.Object.GetKind() && live.GetAPIVersion() == w.Object.GetAPIVersion()
	}
	named := byName[w.Object.GetName()]
	if i := slices.IndexFunc(named, sameKind); i >= 0 {
		return named[i]
	}
	for _, live := range v.attached {
		if w.Template != "" && sameKind(live) && templateOf(live) == w.Template && v1alpha1.GroupOf(live.GetLabels()) == w.Group {
			return live
		}
	}
	return nil
}

// rivalScaler keeps a Deployment from ever having two autoscalers.
func (v *version) rivalScaler(w *wanted) error {
	for _, live := range slices.Concat(v.attached, v.bystanders) {
		if isScalerOf(live, w.Group) {
			return fmt.Errorf("waiting for %s to go, since it scales the same Deployment", keyOf(live))
		}
	}
	return nil
}

func isScalerOf(object *unstructured.Unstructured, group string) bool {
	return transformers.IsScaler(object.GroupVersionKind().GroupKind()) && v1alpha1.GroupOf(object.GetLabels()) == group
}

// unwanted lists what to prune. Whatever could not be rendered stays, as unknown means keep.
func (p *pass) unwanted(v *version, posture detectors.Posture, kept map[objectKey]bool) (fixes []fix) {
	for _, live := range v.attached {
		if kept[keyOf(live)] {
			continue
		}
		template := templateOf(live)
		unrendered := v.rendering.refused[template] != nil || v.rendering.err != nil && (template == "" || p.template(template) != nil)
		if live.GetDeletionTimestamp() == nil && !unrendered {
			fixes = append(fixes, fix{live: live})
		}
	}
	for _, live := range v.deployments {
		droppedInPlace := v.frozen.Deployments[v1alpha1.GroupOf(live.Labels)] == nil
		if !kept[keyOf(live)] && live.DeletionTimestamp == nil && !posture.Retired && droppedInPlace {
			fixes = append(fixes, fix{live: live})
		}
	}
	return fixes
}

func (p *pass) describeObjects(v *version, seen *detectors.Version, unusable map[schema.GroupVersionKind]error) {
	seen.Outdated, seen.Objects = v.rendering.outdated, len(v.deployments)
	for _, f := range v.fixes {
		seen.Drift = append(seen.Drift, f.String())
	}
	for _, live := range v.attached {
		if deleted := live.GetDeletionTimestamp(); deleted != nil && p.now.Sub(deleted.Time) > finalizerPatience {
			continue
		}
		seen.Objects++
		if !transformers.IsScaler(live.GroupVersionKind().GroupKind()) {
			continue
		}
		if g := seen.Group(v1alpha1.GroupOf(live.GetLabels())); g != nil {
			_, pinned := live.GetAnnotations()["autoscaling.keda.sh/paused-replicas"]
			g.ScalerLive, g.ScalerPaused = true, pinned
		}
	}
	for _, w := range v.rendering.objects {
		scaler, ok := v.rendering.scalers[w.Group]
		if !ok || !w.isScaler() || unusable[w.Object.GroupVersionKind()] != nil {
			continue
		}
		if _, idles, _ := unstructured.NestedFieldNoCopy(w.Object.Object, "spec", "idleReplicaCount"); idles {
			scaler.Min = 0
		}
		seen.Group(w.Group).Scaler = &detectors.Scaler{Min: scaler.Min, Max: scaler.Max}
	}
}

func (f *fix) key() objectKey {
	switch {
	case f.live != nil:
		return keyOf(f.live)
	case f.wanted.IsDeployment():
		return objectKey{schema.GroupKind{Kind: "Deployment"}, f.wanted.Object.GetName()}
	}
	return keyOf(f.wanted.Object)
}

func (f *fix) String() string {
	switch {
	case f.wanted == nil:
		return f.key().String() + " is no longer wanted"
	case f.live == nil && f.tampered:
		return f.key().String() + " was deleted"
	case f.live == nil:
		return f.key().String() + " is missing"
	case f.tampered:
		return f.key().String() + " was edited"
	}
	return f.key().String() + " is out of date"
}
