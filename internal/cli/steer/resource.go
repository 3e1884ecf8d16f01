package steer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

// pollEvery paces the short waits here, which then need no permission to watch.
const pollEvery = 150 * time.Millisecond

// resource is a WorkerDeployment as it was last read.
type resource struct {
	client.Client
	wd       *v1alpha1.WorkerDeployment
	deadline time.Time
}

// until reads the resource again until a condition holds, and reports whether it did in time.
func (r *resource) until(ctx context.Context, deadline time.Time, holds func(*v1alpha1.WorkerDeployment) bool) (bool, error) {
	for !holds(r.wd) {
		if time.Now().After(deadline) {
			return false, nil
		}
		time.Sleep(pollEvery)
		next := &v1alpha1.WorkerDeployment{}
		if err := r.Get(ctx, client.ObjectKeyFromObject(r.wd), next); err != nil {
			return false, err
		}
		r.wd = next
	}
	return true, nil
}

func say(env *kubectl.Env, format string, args ...any) error {
	out := screen.New(env.Out)
	page := out.Page()
	page.Paragraph(nil, screen.Plain, fmt.Sprintf(format, args...))
	return out.Print(page)
}

func warn(env *kubectl.Env, format string, args ...any) {
	out := screen.New(env.ErrOut)
	page := out.Page()
	page.Paragraph(screen.Join(screen.Yellow.Of("Warning:"), screen.Spaces(1)), screen.Plain, fmt.Sprintf(format, args...))
	_ = out.Print(page) // there is nowhere left to report that to
}

func warnOfManager(env *kubectl.Env, wd *v1alpha1.WorkerDeployment) {
	if meta.IsStatusConditionTrue(wd.Status.Conditions, v1alpha1.ConditionManagedElsewhere) {
		warn(env, "%q holds the ManagerIdentity in Temporal, so no traffic moves until it is handed back.", wd.Status.ManagerIdentity)
	}
}

// keeper names the tool that applies the resource from elsewhere, and says when it would undo an edit.
func keeper(wd *v1alpha1.WorkerDeployment) (tool, when string) {
	byArgo := slices.ContainsFunc(wd.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == "argocd-controller" })
	switch {
	case byArgo || wd.Annotations["argocd.argoproj.io/tracking-id"] != "" || wd.Labels["argocd.argoproj.io/instance"] != "":
		return "Argo CD", "at its next sync, or at once if it self-heals"
	case wd.Labels["kustomize.toolkit.fluxcd.io/name"] != "":
		return "Flux", "at its next reconciliation"
	case wd.Labels["helm.toolkit.fluxcd.io/name"] != "":
		return "Flux", "at the release's next upgrade, or sooner if it corrects drift"
	case wd.Annotations["meta.helm.sh/release-name"] != "":
		return "Helm", "at the release's next upgrade"
	}
	return "", ""
}
