package status

import (
	"cmp"
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// query is what status looks at: one resource, or a fleet.
type query struct {
	// namespace is empty for all, and name for a fleet.
	namespace, name string
	selector        labels.Selector
}

// source is one list request.
type source struct {
	object client.Object
	list   client.ObjectList
	labels labels.Selector
	fields fields.Selector
	// denied says that the user may not list it, so the report does without.
	denied bool
}

// reader keeps the latest lists of a query. A fleet costs two requests, whatever its size.
type reader struct {
	query
	sources     []*source
	wds         v1alpha1.WorkerDeploymentList
	deployments appsv1.DeploymentList
	templates   v1alpha1.WorkerResourceTemplateList
	revisions   appsv1.ControllerRevisionList
}

func newReader(q query) (*reader, error) {
	r := &reader{query: q}
	owned, err := labels.Parse(v1alpha1.LabelDeploymentName)
	var named fields.Selector
	if q.name != "" {
		owned, named = labels.Set{v1alpha1.LabelDeploymentName: q.name}.AsSelector(), fields.OneTermEqualSelector("metadata.name", q.name)
	}
	r.sources = []*source{
		{object: &v1alpha1.WorkerDeployment{}, list: &r.wds, labels: q.selector, fields: named},
		{object: &appsv1.Deployment{}, list: &r.deployments, labels: owned},
	}
	if q.name != "" {
		r.sources = append(r.sources,
			&source{object: &v1alpha1.WorkerResourceTemplate{}, list: &r.templates},
			&source{object: &appsv1.ControllerRevision{}, list: &r.revisions, labels: owned})
	}
	return r, err
}

// fetch lists from the API server. It returns the refusals that the report can do without.
func (r *reader) fetch(ctx context.Context, c client.Reader) (denied []error, err error) {
	for i, s := range r.sources {
		err := c.List(ctx, s.list, &client.ListOptions{Namespace: r.namespace, LabelSelector: s.labels, FieldSelector: s.fields})
		if s.denied = i > 0 && apierrors.IsForbidden(err); s.denied {
			denied = append(denied, err)
		} else if err != nil {
			return nil, err
		}
	}
	return denied, nil
}

// reports describes each resource, sorted by namespace and name.
func (r *reader) reports() []Overview {
	byKey := make(map[client.ObjectKey]*objects, len(r.wds.Items))
	for _, wd := range kube.Pointers(r.wds.Items) {
		byKey[client.ObjectKeyFromObject(wd)] = &objects{wd: wd}
	}
	gather(byKey, kube.Pointers(r.deployments.Items), func(o *objects) *[]*appsv1.Deployment { return &o.deployments })
	gather(byKey, kube.Pointers(r.templates.Items), func(o *objects) *[]*v1alpha1.WorkerResourceTemplate { return &o.templates })
	gather(byKey, kube.Pointers(r.revisions.Items), func(o *objects) *[]*appsv1.ControllerRevision { return &o.revisions })
	reports := make([]Overview, 0, len(byKey))
	for _, o := range byKey {
		reports = append(reports, newOverview(o))
	}
	slices.SortFunc(reports, func(a, b Overview) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return reports
}

func gather[T client.Object](byKey map[client.ObjectKey]*objects, items []T, place func(*objects) *[]T) {
	slices.SortFunc(items, func(a, b T) int { return cmp.Compare(a.GetName(), b.GetName()) })
	for _, item := range items {
		if o := byKey[kube.OwnerOf(item)]; o != nil {
			*place(o) = append(*place(o), item)
		}
	}
}

// objects is one WorkerDeployment and what belongs to it.
type objects struct {
	wd          *v1alpha1.WorkerDeployment
	deployments []*appsv1.Deployment
	templates   []*v1alpha1.WorkerResourceTemplate
	revisions   []*appsv1.ControllerRevision
}

// copies lists a version's copies of the templates.
func (o *objects) copies(buildID string) (attached []Attached) {
	for _, t := range o.templates {
		kind, _ := transformers.TemplateKind(t)
		for _, c := range t.Status.Versions {
			if c.BuildID == buildID {
				attached = append(attached, Attached{Kind: cmp.Or(kind.Kind, t.Kind), Name: cmp.Or(c.ResourceName, t.Name), Error: c.ApplyError})
			}
		}
	}
	return attached
}
