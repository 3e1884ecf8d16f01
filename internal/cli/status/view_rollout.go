package status

import (
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

func (r *Overview) drawSteps(page *screen.Page, now time.Time) {
	for i, step := range r.Steps {
		look, text := stepLooks[step.State], screen.Plain
		if look == idle {
			text = screen.Faint
		}
		page.Fit(label("Steps", i), look.of(fmt.Sprintf("%3d%%", step.Percent)), text.Of("  "+step.terms()), look.style.Of(step.progress(now)))
	}
}

// terms says what ends a step.
func (s Step) terms() string {
	var terms []string
	if s.Pause != "" {
		terms = append(terms, "for "+string(s.Pause))
	}
	if s.Gate != "" {
		terms = append(terms, "gate "+s.Gate)
	}
	if s.RequireApproval {
		terms = append(terms, "needs approval")
	}
	if len(terms) == 0 {
		return "current"
	}
	return strings.Join(terms, ", ")
}

func (s Step) progress(now time.Time) string {
	switch {
	case s.State == StepSkipped || s.State == StepPaused:
		return "  " + strings.ToLower(string(s.State))
	case s.EndsAt != nil && s.EndsAt.After(now):
		return "  " + duration.HumanDuration(s.EndsAt.Sub(now)+time.Second-1) + " left"
	}
	return ""
}

func gateLook(run v1alpha1.WorkflowRun) look {
	switch run.Status {
	case gateCompleted:
		return good
	case gateRunning:
		return moving
	}
	return bad
}

func (r *Overview) drawAnalysis(page *screen.Page) {
	a := r.Analysis
	if a == nil {
		return
	}
	verdict := bad
	switch a.Verdict {
	case v1alpha1.VerdictHealthy:
		verdict = good
	case v1alpha1.VerdictInconclusive:
		verdict = idle
	}
	if a.Target.Started+a.Current.Started+a.NewlyStuck == 0 {
		page.Line(label("Analysis", 0), verdict.of(figures(a)))
		return
	}
	page.Line(label("Analysis", 0), verdict.of(string(a.Verdict)))
	page.Paragraph(screen.Spaces(2*indent+labelWidth), screen.Plain, figures(a))
}

func figures(a *v1alpha1.AnalysisStatus) string {
	if a.Target.Started+a.Current.Started+a.NewlyStuck == 0 {
		return "no workflows to judge by yet"
	}
	failed := func(o v1alpha1.Outcomes) string {
		if o.Failed == 0 || o.Started == 0 {
			return fmt.Sprintf("%d of %d", o.Failed, o.Started)
		}
		return fmt.Sprintf("%d of %d (%.1f%%)", o.Failed, o.Started, 100*float64(o.Failed)/float64(o.Started))
	}
	text := fmt.Sprintf("%s failed, against %s on current", failed(a.Target), failed(a.Current))
	if a.NewlyStuck > 0 {
		text += fmt.Sprintf("; %d newly stuck", a.NewlyStuck)
	}
	return text
}
