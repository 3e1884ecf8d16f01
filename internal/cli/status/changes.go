package status

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// fact is one line of a piped watch. It is printed again only when its text changes.
type fact struct {
	subject, text string
}

func (r *Overview) facts() (facts []fact) {
	add := func(subject, format string, args ...any) {
		facts = append(facts, fact{subject, fmt.Sprintf(format, args...)})
	}
	for _, v := range r.Versions {
		add("version "+v.BuildID, "%s, %s of new work, Pods %s", v.State, percent(float64(v.Percent)), v.podCount())
		for _, a := range v.Attached {
			if a.Error == "" {
				add(a.Kind+" "+a.Name, "attached to %s", v.BuildID)
			} else {
				add(a.Kind+" "+a.Name, "%s", a.Error)
			}
		}
	}
	for _, run := range r.Gates {
		add("gate on "+run.TaskQueue, "%s", run.Status)
	}
	if r.Analysis != nil {
		add("analysis", "%s; %s", r.Analysis.Verdict, figures(r.Analysis))
	}
	if r.Manager != "" {
		add("manager", "%s", r.Manager)
	}
	for _, notice := range r.Notices {
		add(notice.Reason, "%s", notice.sentence())
	}
	add("rollout", "%s. %s", r.headline(), r.sentence())
	return facts
}

func (n Notice) sentence() string {
	return strings.TrimSpace(n.Message + " " + strings.Join(n.Commands, " or "))
}

// changeLog turns a run of reports into lines that say what has changed.
type changeLog struct {
	// fleet gives each resource one line, under its name.
	fleet bool
	last  map[string]string
}

func (l *changeLog) changes(reports []Overview) (lines []string) {
	next := map[string]string{}
	for _, r := range reports {
		facts := r.facts()
		if l.fleet {
			facts = []fact{{r.Namespace + "/" + r.Name, facts[len(facts)-1].text}}
		}
		for _, f := range facts {
			if next[f.subject] = f.text; l.last[f.subject] != f.text {
				lines = append(lines, f.subject+": "+f.text)
			}
		}
	}
	for _, subject := range slices.Sorted(maps.Keys(l.last)) {
		switch _, kept := next[subject]; {
		case kept:
		case subject == "analysis" || strings.HasPrefix(subject, "gate on "): // these leave status between steps, which is no news
			next[subject] = l.last[subject]
		default:
			lines = append(lines, subject+": gone")
		}
	}
	l.last = next
	return lines
}
