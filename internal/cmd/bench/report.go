package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// report is the table, and what a reader needs to judge it.
type report struct {
	Hardware  string   `json:"hardware"`
	Seed      uint64   `json:"seed"`
	Operators []string `json:"operators"`
	Rows      []row    `json:"rows"`
	Notes     []string `json:"notes"`
}

type row struct {
	ID      string `json:"id"`
	Measure string `json:"measure"`
	Size    string `json:"size"`
	Unit    string `json:"unit,omitempty"`
	Goal    string `json:"goal,omitempty"`
	// Figures are by operator, beside the floor.
	Figures map[string]figure `json:"figures"`
}

// step is a pair of sizes or shapes to compare, and how many times larger the second is.
type step struct {
	label, from, to string
	factor          float64
}

func (all *results) report(s *settings, hardware string) *report {
	r := &report{Hardware: hardware, Seed: s.seed, Notes: s.notes()}
	for _, op := range s.operators {
		r.Operators = append(r.Operators, op.name)
	}
	for _, m := range fleetMeasures {
		for _, size := range s.sizes {
			r.addFigures(all, m, strconv.Itoa(size))
		}
	}
	for _, m := range shapeMeasures {
		for _, shape := range s.shapes() {
			r.addFigures(all, m, shape.String())
		}
	}
	if n := len(s.sizes); n > 1 {
		least, lesser, most := strconv.Itoa(s.sizes[0]), strconv.Itoa(s.sizes[n-2]), strconv.Itoa(s.sizes[n-1])
		r.addRatio(all, reactRegistered, "One rollout among many, against one alone", step{least + " to " + most, least, most, 1})
		r.addGrowth(all, fleetMeasures, step{lesser + " to " + most, lesser, most, float64(s.sizes[n-1]) / float64(s.sizes[n-2])})
	}
	base := s.shapes()[0]
	if most := slices.Max(s.versions); most > base.versions {
		label := fmt.Sprintf("%d to %d versions", base.versions, most)
		r.addGrowth(all, shapeMeasures, step{label, base.String(), shape{most, base.templates}.String(), float64(most) / float64(base.versions)})
	}
	if most := slices.Max(s.templates); most > base.templates {
		label := fmt.Sprintf("%d to %d templates", base.templates, most)
		r.addGrowth(all, shapeMeasures, step{label, base.String(), shape{base.versions, most}.String(), float64(most) / float64(base.templates)})
	}
	return r
}

func (r *report) addFigures(all *results, m *measure, scope string) {
	figures := map[string]figure{}
	for at, f := range all.figures {
		if at.measure == m && at.scope == scope {
			figures[at.column] = f
		}
	}
	r.add(row{m.id, m.title, scope, m.unit, cmp.Or(m.goals[scope], m.goals[anySize]), figures})
}

func (r *report) addGrowth(all *results, measures []*measure, between step) {
	for _, m := range measures {
		if m.grows {
			r.addRatio(all, m, m.title+": growth", between)
		}
	}
}

func (r *report) addRatio(all *results, m *measure, title string, between step) {
	figures := map[string]figure{}
	for _, name := range append([]string{floorColumn}, r.Operators...) {
		from, to := all.figures[cell{name, between.from, m}].Value, all.figures[cell{name, between.to, m}].Value
		if from != nil && to != nil && *from > 0 {
			figures[name] = figure{Value: new(*to / *from)}
		}
	}
	r.add(row{m.id + "-ratio", title, between.label, "times", fmt.Sprintf("%.3g times", between.factor), figures})
}

func (r *report) add(next row) {
	if len(next.Figures) > 0 {
		r.Rows = append(r.Rows, next)
	}
}

func (r *report) markdown() string {
	var text strings.Builder
	line := func(cells ...[]string) { fmt.Fprintf(&text, "| %s |\n", strings.Join(slices.Concat(cells...), " | ")) }
	line([]string{"Measure", "Size"}, r.Operators, []string{"Goal", "Floor"})
	line(slices.Repeat([]string{"---"}, len(r.Operators)+4))
	previous := ""
	for _, row := range r.Rows {
		cells := []string{row.Measure, row.Size}
		if row.Measure == previous {
			cells[0] = ""
		}
		previous = row.Measure
		for _, name := range r.Operators {
			cells = append(cells, cmp.Or(row.Figures[name].text(row.Unit), "not measured"))
		}
		line(cells, []string{row.Goal, row.Figures[floorColumn].text(row.Unit)})
	}
	fmt.Fprintf(&text, "\nHardware: %s. Seed: %d.\n\n", r.Hardware, r.Seed)
	for _, note := range r.Notes {
		fmt.Fprintf(&text, "- %s\n", note)
	}
	return text.String()
}

func (r *report) writeJSON(path string) error {
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o644)
}

// notes state the method, as far as the flags choose it.
func (s *settings) notes() (notes []string) {
	say := func(applies bool, format string, args ...any) {
		if applies {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	say(true, "Each operator has a fresh cluster for each size, and reaches Temporal by mutual TLS. Temporal has its default rate limits, one partition, short timers, and no cap on deployments. Watches are not counted; events are.")
	say(s.needsFleets(), "Size is the number of WorkerDeployments. The rows on reaction, steps, the outage and HPAs run side by side, and each adds one more.")
	say(s.needsFleets() && slices.Max(s.sizes) > s.live, "Above %d WorkerDeployments, the fleet's workers are stopped once their version is current. Their Pods stay Ready.", s.live)
	say(s.rows[rowReact] || s.rows[rowGate], "A reaction is the median of %d rollouts, with boot times from %s to %s.", s.trials, s.minBoot, s.maxBoot)
	say(s.rows[rowSteps], "Each step is %s. Lateness is the time from the first ramp to the promotion, less the steps.", s.step)
	say(s.rows[rowOutage] && s.fleetOutage, "The outage lasts %g s, and cuts the operator off for the whole fleet.", s.outage.Seconds())
	say(s.rows[rowOutage] && !s.fleetOutage, "The outage lasts %g s, and cuts the operator off for that rollout's Connection alone.", s.outage.Seconds())
	say(s.rows[rowManual], "The manual change is the slowest of up to three, on resting WorkerDeployments.")
	say(s.rows[rowRest], "Rest is watched for %g s. Memory is the resident set, with %d unrelated 50 kB Secrets in the cluster.", s.rest.Seconds(), s.secrets)
	say(s.rows[rowRestart], "A restart is over when, for %s, no second holds more than twice the resting calls, plus two.", s.settle)
	say(s.rows[rowBurst], "Up to %d rollouts start at once. Their time is the median of %d such bursts. Their counts are the dearest burst's, and hold every call until the last is `Ready`, those for the resting fleet included.", s.burst, s.bursts)
	say(s.rows[rowShapes], "Versions and templates are those of one WorkerDeployment, whose old versions are drained and keep their Pods.")
	say(s.rows[rowFloors], "Floors are measured with no operator and no resting fleet: create a Deployment, wait for its worker to register, run the gate if there is one, and make one routing call. Bringing a fleet up also claims each ManagerIdentity. A second floor for a burst waits for all of a worker's queues, as an operator should; the goal is judged by the first.")
	return notes
}
