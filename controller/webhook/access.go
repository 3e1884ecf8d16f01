package webhook

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// accessTimeout is longer than the preflight's, since no answer means a refusal.
const accessTimeout = 5 * time.Second

var (
	// userVerbs are what a template makes the operator do on its author's behalf.
	userVerbs     = []string{"create", "update", "delete"}
	operatorVerbs = []string{"get", "list", "watch", "create", "update", "delete"}
)

type mayFunc func(context.Context, authorizationv1.ResourceAttributes) (bool, error)

// checkAccess reports whether both the requesting user and the operator may manage the resource.
func (r *review) checkAccess(ctx context.Context, resource schema.GroupVersionResource) bool {
	ctx, cancel := context.WithTimeout(ctx, accessTimeout)
	defer cancel()
	permitted := true
	for _, subject := range []struct {
		name, mend string
		verbs      []string
		may        mayFunc
	}{
		{fmt.Sprintf("user %q", r.request.UserInfo.Username), "a template needs the permissions that its copies would", userVerbs, r.userMay},
		{"the operator", "add the resource to the chart's workerResourceTemplate.allowedResources", operatorVerbs, r.operatorMay},
	} {
		denied, err := r.deniedVerbs(ctx, resource, subject.verbs, subject.may)
		switch {
		case err != nil:
			r.refuse(field.InternalError(kindPath, fmt.Errorf("check what %s may do: %w; try again", subject.name, err)))
		case len(denied) > 0:
			r.refuse(field.Forbidden(kindPath, fmt.Sprintf("%s may not %s %s in namespace %s; %s",
				subject.name, strings.Join(denied, ", "), resource.GroupResource(), r.request.Namespace, subject.mend)))
		default:
			continue
		}
		permitted = false
	}
	return permitted
}

func (r *review) deniedVerbs(ctx context.Context, resource schema.GroupVersionResource, verbs []string, may mayFunc) ([]string, error) {
	denied := make([]string, len(verbs))
	var group errgroup.Group
	for i, verb := range verbs {
		group.Go(func() error {
			allowed, err := may(ctx, authorizationv1.ResourceAttributes{
				Namespace: r.request.Namespace, Verb: verb, Group: resource.Group, Version: resource.Version, Resource: resource.Resource,
			})
			if !allowed {
				denied[i] = verb
			}
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(denied, func(verb string) bool { return verb == "" }), err
}

// userMay passes on the user's extras, by which some clusters grant or narrow access.
func (r *review) userMay(ctx context.Context, attributes authorizationv1.ResourceAttributes) (bool, error) {
	user := r.request.UserInfo
	spec := authorizationv1.SubjectAccessReviewSpec{
		ResourceAttributes: &attributes, User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{},
	}
	for key, values := range user.Extra {
		spec.Extra[key] = authorizationv1.ExtraValue(values)
	}
	answer, err := r.access.SubjectAccessReviews().Create(ctx, &authorizationv1.SubjectAccessReview{Spec: spec}, metav1.CreateOptions{})
	return err == nil && answer.Status.Allowed, err
}

func (r *review) operatorMay(ctx context.Context, attributes authorizationv1.ResourceAttributes) (bool, error) {
	if r.options.AllNamespaces && (attributes.Verb == "list" || attributes.Verb == "watch") {
		attributes.Namespace = metav1.NamespaceAll
	}
	question := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &attributes}}
	answer, err := r.access.SelfSubjectAccessReviews().Create(ctx, question, metav1.CreateOptions{})
	return err == nil && answer.Status.Allowed, err
}
