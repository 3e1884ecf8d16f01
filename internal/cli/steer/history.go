package steer

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/changes"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

// Record is one stored version.
type Record struct {
	Revision int64                 `json:"revision"`
	BuildID  string                `json:"buildID"`
	State    v1alpha1.VersionState `json:"state"`
	CutAt    metav1.Time           `json:"cutAt"`
	Target   bool                  `json:"target,omitempty"`
	Adopted  bool                  `json:"adopted,omitempty"`
	// Stopped is the reason for which its rollout was, if it was.
	Stopped string   `json:"stopped,omitempty"`
	Images  []string `json:"images"`
	// Changes sets it apart from the next older entry.
	Changes []changes.Field `json:"changes,omitempty"`
}

// changesShown keeps each version to a few lines. The other formats have them all.
const changesShown = 3

// HistoryCommand returns the history verb.
func HistoryCommand(env *kubectl.Env) *cobra.Command {
	var format kubectl.Format
	cmd := &cobra.Command{
		Use:               "history NAME",
		Short:             "List the stored versions, and what changed in each",
		Example:           "  kubectl shiftwork history orders",
		Args:              kubectl.OneName,
		ValidArgsFunction: env.CompleteNames,
		RunE:              func(cmd *cobra.Command, args []string) error { return history(cmd.Context(), env, args[0], format) },
	}
	format.AddFlag(cmd)
	return cmd
}

func history(ctx context.Context, env *kubectl.Env, name string, format kubectl.Format) error {
	c, wd, err := env.Open(ctx, name)
	if err != nil {
		return err
	}
	stored, err := kubectl.ListRevisions(ctx, c, client.ObjectKeyFromObject(wd))
	if err != nil {
		return err
	}
	if stored.Unreadable != nil {
		warn(env, "%v", stored.Unreadable)
	}
	entries, err := entriesOf(wd, stored.Items)
	switch {
	case err != nil:
		return err
	case format != "":
		return format.Print(env.Out, map[string][]Record{"items": entries})
	case len(entries) == 0:
		_, err := fmt.Fprintf(env.ErrOut, "%s has no stored versions yet.\n", wd.Name)
		return err
	}
	out := screen.New(env.Out)
	page := out.Page()
	drawHistory(page, entries, time.Now())
	return out.Print(page)
}

func entriesOf(wd *v1alpha1.WorkerDeployment, stored []kubectl.Revision) (entries []Record, err error) {
	entries = make([]Record, len(stored))
	for i, r := range stored {
		e := &entries[i]
		*e = Record{Revision: r.Number, BuildID: r.BuildID, State: stateIn(wd, r.BuildID), CutAt: metav1.NewTime(r.CutAt), Target: r.BuildID == targetOf(wd), Adopted: r.Adopted}
		if r.Memory.Halt != nil {
			e.Stopped = r.Memory.Halt.Reason
		}
		for _, group := range r.Groups {
			for _, container := range group.Deployment.Template.Spec.Containers {
				if !slices.Contains(e.Images, container.Image) {
					e.Images = append(e.Images, container.Image)
				}
			}
		}
		if i+1 < len(stored) && !r.Adopted && !stored[i+1].Adopted {
			if e.Changes, err = changes.InPods(changes.PodsOf(stored[i+1].Frozen), changes.PodsOf(r.Frozen), &wd.Spec); err != nil {
				return nil, err
			}
		}
	}
	return entries, nil
}

func drawHistory(page *screen.Page, entries []Record, now time.Time) {
	rows := [][]screen.Text{screen.Header("REVISION", "VERSION", "STATE", "AGE", "NOTE")}
	for _, e := range entries {
		rows = append(rows, []screen.Text{
			screen.Plain.Format("%d", e.Revision), screen.Bold.Of(e.BuildID), screen.Plain.Of(string(e.State)),
			screen.Plain.Of(duration.ShortHumanDuration(max(now.Sub(e.CutAt.Time), 0))), e.note(),
		})
		details := screen.Page{Width: page.Width}
		lead := screen.Spaces(len("REVISION  "))
		for _, change := range e.Changes[:min(len(e.Changes), changesShown)] {
			change.Path = strings.TrimPrefix(strings.TrimPrefix(change.Path, "spec.template."), "spec.")
			change.Draw(&details, lead)
		}
		if more := len(e.Changes) - changesShown; more > 0 {
			details.Line(lead, screen.Faint.Format("and %d more", more))
		}
		if len(e.Changes) == 0 {
			details.Fit(lead, screen.Faint.Of(strings.Join(e.Images, ", ")))
		}
		for _, line := range details.Lines {
			rows = append(rows, []screen.Text{line})
		}
	}
	page.Table(0, rows, 1)
}

func (e Record) note() screen.Text {
	var notes []string
	if e.Target {
		notes = append(notes, "target")
	}
	if e.Adopted {
		notes = append(notes, "adopted")
	}
	if e.Stopped != "" {
		return screen.Red.Of(strings.Join(append(notes, e.Stopped), ", "))
	}
	return screen.Plain.Of(strings.Join(notes, ", "))
}
