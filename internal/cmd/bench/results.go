package main

import (
	"cmp"
	"fmt"
	"log"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

// floorColumn holds what was measured with no operator.
const floorColumn = "floor"

// figure has a Value, or says why not.
type figure struct {
	Value  *float64 `json:"value,omitempty"`
	Missed string   `json:"missed,omitempty"`
	// Calls are the totals behind a count, by method.
	Calls localcluster.Counts `json:"calls,omitempty"`
}

func (f figure) text(unit string) string {
	if f.Value == nil {
		return f.Missed
	}
	decimals := 2
	switch size := math.Abs(*f.Value); {
	case size == 0 || size >= 100 || unit == "MiB":
		decimals = 0
	case size >= 10:
		decimals = 1
	case size < 0.1:
		decimals = 3
	}
	return strings.TrimSpace(strconv.FormatFloat(*f.Value, 'f', decimals, 64) + " " + unit)
}

type cell struct {
	column, scope string
	measure       *measure
}

// results collects figures from rows that run side by side.
type results struct {
	verbose bool

	mu      sync.Mutex
	figures map[cell]figure
}

// sheet takes the figures of one column, at one size or shape.
type sheet struct {
	results       *results
	column, scope string
}

func (s sheet) at(scope string) sheet { return sheet{s.results, s.column, scope} }

func (s sheet) note(m *measure, f figure) {
	s.results.mu.Lock()
	defer s.results.mu.Unlock()
	if s.results.figures == nil {
		s.results.figures = map[cell]figure{}
	}
	s.results.figures[cell{s.column, s.scope, m}] = f
	log.Printf("%s, %s: %s: %s", s.column, s.scope, m.title, f.text(m.unit))
	if s.results.verbose && len(f.Calls) > 0 {
		log.Printf("    in all: %s", byMethod(f.Calls))
	}
}

// miss records why figures are missing. It returns the error unless that was a timeout.
func (s sheet) miss(err error, measures ...*measure) error {
	why := "not measured"
	if isTimeout(err) {
		why, err = err.Error(), nil
	}
	for _, m := range measures {
		s.note(m, figure{Missed: why})
	}
	return err
}

func (s sheet) noteTime(m *measure, took time.Duration, err error) error {
	if err != nil {
		return s.miss(err, m)
	}
	s.note(m, figure{Value: new(took.Seconds())})
	return nil
}

// detail shows calls that are in no row.
func (s sheet) detail(what string, spent usage) {
	if s.results.verbose {
		log.Printf("%s, %s: %s\n             Temporal: %s\n             Kubernetes: %s", s.column, s.scope, what, byMethod(spent.temporal), byMethod(spent.kubernetes))
	}
}

func byMethod(calls localcluster.Counts) string {
	methods := slices.SortedFunc(maps.Keys(calls), func(a, b string) int { return cmp.Or(calls[b]-calls[a], cmp.Compare(a, b)) })
	for i, method := range methods {
		methods[i] = fmt.Sprintf("%d %s", calls[method], method)
	}
	return cmp.Or(strings.Join(methods, ", "), "none")
}
