package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

// The names that -rows takes.
const (
	rowRest    = "rest"
	rowBurst   = "burst"
	rowReact   = "react"
	rowGate    = "gate"
	rowSteps   = "steps"
	rowOutage  = "outage"
	rowHPA     = "hpa"
	rowManual  = "manual"
	rowRestart = "restart"
	rowShapes  = "shapes"
	rowFloors  = "floors"
)

var (
	fleetRows = []string{rowRest, rowBurst, rowReact, rowGate, rowSteps, rowOutage, rowHPA, rowManual, rowRestart}
	allRows   = append(slices.Clone(fleetRows), rowShapes, rowFloors)
)

const shiftwork = "shiftwork"

type operator struct {
	name, binary, crds string
	args, env          []string
}

type settings struct {
	operators []operator
	rows      map[string]bool
	// Each of these is sorted.
	sizes, versions, templates []int

	burst, bursts, live, trials, secrets int
	fleetOutage                          bool

	minBoot, maxBoot, step, outage, rest, settle, mendPatience, patience time.Duration

	seed          uint64
	jsonFile      string
	verbose, keep bool
}

func parseSettings(args []string, usage io.Writer) (*settings, error) {
	s := &settings{sizes: []int{1, 100, 1000}, versions: []int{5, 50}, templates: []int{2, 20}}
	set := flag.NewFlagSet("bench", flag.ContinueOnError)
	set.SetOutput(usage)
	s.bindOperators(set)
	rows := set.String("rows", strings.Join(allRows, ","), "What to measure. restart implies rest, and floors are those of the other rows.")
	set.Func("sizes", "The `numbers` of WorkerDeployments. (default 1,100,1000)", counts(&s.sizes))
	set.Func("versions", "The `numbers` of live versions, for shapes. (default 5,50)", counts(&s.versions))
	set.Func("templates", "The `numbers` of templates, for shapes. (default 2,20)", counts(&s.templates))
	set.IntVar(&s.burst, "burst", 100, "How many rollouts start at once.")
	set.IntVar(&s.bursts, "bursts", 5, "How many bursts, one after another, their medians are taken from.")
	set.IntVar(&s.live, "live", 100, "In a larger fleet than this, each worker is stopped once its version is current.")
	set.IntVar(&s.trials, "trials", 7, "How many times a median is taken from.")
	set.IntVar(&s.secrets, "secrets", 2000, "How many unrelated 50 kB Secrets the cluster holds.")
	set.BoolVar(&s.fleetOutage, "fleet-outage", false, "Cut the whole fleet off from Temporal, and not one Connection. No other row can overlap that.")
	set.DurationVar(&s.minBoot, "min-boot", 2*time.Second, "The least time that a worker takes to boot.")
	set.DurationVar(&s.maxBoot, "max-boot", 10*time.Second, "The most time that a worker takes to boot.")
	set.DurationVar(&s.step, "step", 33*time.Second, "The pause of each of the two steps. temporal-worker-controller needs 30s or more.")
	set.DurationVar(&s.outage, "outage", 90*time.Second, "How long the outage lasts.")
	set.DurationVar(&s.rest, "rest", 5*time.Minute, "How long calls and CPU are counted at rest.")
	set.DurationVar(&s.settle, "settle", 5*time.Second, "How long an operator must be quiet to count as at rest.")
	set.DurationVar(&s.mendPatience, "mend-patience", 35*time.Second, "How long to wait for an HPA to be mended.")
	set.DurationVar(&s.patience, "patience", 3*time.Minute, "How long to wait for anything else.")
	set.Uint64Var(&s.seed, "seed", 0, "Chooses names and boot times, the same for every operator. 0 picks a seed.")
	set.StringVar(&s.jsonFile, "json", "", "Also write the figures to this `file`.")
	set.BoolVar(&s.verbose, "v", false, "Break each count down by method, on standard error.")
	set.BoolVar(&s.keep, "keep", false, "Keep each cluster's folder, with the operator's log.")
	if err := set.Parse(args); err != nil {
		return nil, err
	}
	if set.NArg() > 0 {
		return nil, fmt.Errorf("unexpected argument %q; see -h", set.Arg(0))
	}
	if s.seed == 0 {
		s.seed = 1 + rand.Uint64N(1_000_000)
	}
	return s, errors.Join(s.chooseRows(*rows), s.completeOperators(), s.checkNumbers())
}

func (s *settings) bindOperators(set *flag.FlagSet) {
	set.Func("operator", "Add an operator with this `name`. The -binary, -crds, -arg and -env that follow describe it.\n"+
		`The name "shiftwork" needs none of them, and is the default.`, func(name string) error {
		if name == floorColumn || slices.ContainsFunc(s.operators, func(op operator) bool { return op.name == name }) {
			return errors.New("that name is taken; choose another")
		}
		s.operators = append(s.operators, operator{name: name})
		return nil
	})
	describe := func(name, usage string, edit func(op *operator, value string)) {
		set.Func(name, usage, func(value string) error {
			if len(s.operators) == 0 {
				return errors.New("put -operator NAME before it")
			}
			edit(&s.operators[len(s.operators)-1], value)
			return nil
		})
	}
	describe("binary", "The operator's `program`.", func(op *operator, v string) { op.binary = v })
	describe("crds", "The `folder` of the operator's CRDs.", func(op *operator, v string) { op.crds = v })
	describe("arg", "An `argument` for the operator. Repeat it for more.", func(op *operator, v string) { op.args = append(op.args, v) })
	describe("env", "A `NAME=value` for the operator. Repeat it for more.", func(op *operator, v string) { op.env = append(op.env, v) })
}

func counts(into *[]int) func(string) error {
	return func(list string) error {
		*into = nil
		for text := range strings.SplitSeq(list, ",") {
			n, err := strconv.Atoi(text)
			if err != nil || n < 1 {
				return fmt.Errorf("%q is not a number above 0", text)
			}
			*into = append(*into, n)
		}
		slices.Sort(*into)
		*into = slices.Compact(*into)
		return nil
	}
}

func (s *settings) chooseRows(list string) error {
	s.rows = map[string]bool{}
	for row := range strings.SplitSeq(list, ",") {
		if !slices.Contains(allRows, row) {
			return fmt.Errorf("-rows: there is no row %q; choose from %s", row, strings.Join(allRows, ","))
		}
		s.rows[row] = true
	}
	s.rows[rowRest] = s.rows[rowRest] || s.rows[rowRestart]
	return nil
}

func (s *settings) needsFleets() bool {
	return slices.ContainsFunc(fleetRows, func(row string) bool { return s.rows[row] })
}

func (s *settings) completeOperators() error {
	root, err := localcluster.Root()
	if err != nil {
		return err
	}
	if len(s.operators) == 0 {
		s.operators = []operator{{name: shiftwork}}
	}
	for i := range s.operators {
		op := &s.operators[i]
		if op.name == shiftwork && op.binary == "" {
			op.binary = filepath.Join(root, "bin", "shiftwork")
		}
		if op.name == shiftwork && op.crds == "" {
			op.crds = filepath.Join(root, "config", "crd", "bases")
		}
		if op.binary == "" || op.crds == "" {
			return fmt.Errorf("operator %s needs -binary and -crds after its name", op.name)
		}
	}
	return nil
}

func (s *settings) checkNumbers() error {
	switch {
	case min(s.burst, s.bursts, s.trials) < 1:
		return errors.New("-burst, -bursts and -trials must be 1 or more")
	case min(s.step, s.outage, s.rest, s.settle, s.mendPatience, s.patience) <= 0:
		return errors.New("-step, -outage, -rest, -settle, -mend-patience and -patience must be more than 0")
	case s.minBoot < 0 || s.maxBoot < s.minBoot:
		return errors.New("-min-boot must lie between 0 and -max-boot")
	}
	return nil
}

// checkFiles finds a mistyped path before the first of many minutes is spent.
func (s *settings) checkFiles() error {
	for _, op := range s.operators {
		for _, path := range []string{op.binary, op.crds} {
			if _, err := os.Stat(path); err != nil {
				return fmt.Errorf("operator %s: %w", op.name, err)
			}
		}
	}
	return nil
}
