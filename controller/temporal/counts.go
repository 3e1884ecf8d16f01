package temporal

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// Clauses of visibility queries.
const (
	versionAttribute = "TemporalWorkerDeploymentVersion"
	isRunning        = "ExecutionStatus = 'Running'"
	isPinned         = "TemporalWorkflowVersioningBehavior = 'Pinned'"
	isNoGate         = "WorkflowId NOT STARTS_WITH '" + detectors.GateIDPrefix + "'"
	hasFailingTasks  = "TemporalReportedProblems IN ('category=WorkflowTaskFailed', 'category=WorkflowTaskTimedOut')"
)

// Pinned implements loop.Temporal. Versions with no such workflow, the usual case, share one query.
func (m *Member) Pinned(ctx context.Context, buildIDs []string) (map[string]int64, error) {
	return operate(ctx, m, func(c caller) (map[string]int64, error) {
		counts := make(map[string]int64, len(buildIDs))
		if err := c.countPinned(ctx, buildIDs, counts); err != nil {
			return nil, err
		}
		return counts, nil
	})
}

func (c caller) countPinned(ctx context.Context, buildIDs []string, counts map[string]int64) error {
	if len(buildIDs) == 0 {
		return nil
	}
	var q query
	reply, err := c.count(ctx, q.and(q.in(versionAttribute, c.member.versionNames(buildIDs...)), isPinned, isRunning), "")
	if err != nil {
		return err
	}
	if reply.GetCount() == 0 || len(buildIDs) == 1 {
		for _, buildID := range buildIDs {
			counts[buildID] = reply.GetCount()
		}
		return nil
	}
	// Temporal cannot group by version. Each part is counted, since a difference of two counts could be a false zero.
	for part := range slices.Chunk(buildIDs, (len(buildIDs)+3)/4) {
		if err := c.countPinned(ctx, part, counts); err != nil {
			return err
		}
	}
	return nil
}

// Outcomes implements loop.Temporal.
func (m *Member) Outcomes(ctx context.Context, buildID string, queues []string, since time.Time) (v1alpha1.Outcomes, error) {
	var q query
	switch {
	case buildID != "":
		q.and(q.in(versionAttribute, m.versionNames(buildID)))
	case len(queues) == 0:
		return v1alpha1.Outcomes{}, nil
	default:
		q.and(q.in("TaskQueue", queues), versionAttribute+" IS NULL")
	}
	q.and(isNoGate).startedSince(since)

	return operate(ctx, m, func(c caller) (outcomes v1alpha1.Outcomes, _ error) {
		reply, err := c.count(ctx, &q, " GROUP BY ExecutionStatus")
		if err != nil {
			return outcomes, err
		}
		for _, group := range reply.GetGroups() {
			var status string
			if values := group.GetGroupValues(); len(values) != 1 || json.Unmarshal(values[0].GetData(), &status) != nil {
				return v1alpha1.Outcomes{}, fmt.Errorf("the server's count of %s has a group with no status", m.name)
			}
			outcomes.Started += group.GetCount()
			if status == enumspb.WORKFLOW_EXECUTION_STATUS_FAILED.String() || status == enumspb.WORKFLOW_EXECUTION_STATUS_TIMED_OUT.String() {
				outcomes.Failed += group.GetCount()
			}
		}
		return outcomes, nil
	})
}

// Stuck implements loop.Temporal. Gates are left out.
func (m *Member) Stuck(ctx context.Context, queues []string, exceptBuildID string, since time.Time) (int64, error) {
	if len(queues) == 0 {
		return 0, nil
	}
	var q query
	q.and(q.in("TaskQueue", queues), isRunning, hasFailingTasks, isNoGate).startedSince(since)
	if exceptBuildID != "" {
		// In SQL stores, != leaves out the workflows that lack the attribute.
		q.and(fmt.Sprintf("(%[1]s IS NULL OR %[1]s != %[2]s OR %[3]s IS NULL OR %[3]s != 'Pinned')",
			versionAttribute, q.literal(m.versionNames(exceptBuildID)[0]), "TemporalWorkflowVersioningBehavior"))
	}
	return operate(ctx, m, func(c caller) (int64, error) {
		reply, err := c.count(ctx, &q, "")
		return reply.GetCount(), err
	})
}

func (m *Member) versionNames(buildIDs ...string) []string {
	names := make([]string, len(buildIDs))
	for i, buildID := range buildIDs {
		names[i] = m.name + ":" + buildID
	}
	return names
}

func (c caller) count(ctx context.Context, q *query, grouping string) (*workflowservice.CountWorkflowExecutionsResponse, error) {
	if q.err != nil {
		return nil, q.err
	}
	var reply workflowservice.CountWorkflowExecutionsResponse
	request := &workflowservice.CountWorkflowExecutionsRequest{Namespace: c.namespace, Query: strings.Join(q.clauses, " AND ") + grouping}
	return &reply, c.call(ctx, countWorkflows, request, &reply)
}

// query is a visibility query. Names enter it only through literal.
type query struct {
	clauses []string
	err     error
}

func (q *query) and(clauses ...string) *query {
	q.clauses = append(q.clauses, clauses...)
	return q
}

func (q *query) startedSince(since time.Time) {
	if !since.IsZero() {
		q.and("StartTime >= '" + since.UTC().Format(time.RFC3339Nano) + "'")
	}
}

func (q *query) in(attribute string, names []string) string {
	literals := make([]string, len(names))
	for i, name := range names {
		literals[i] = q.literal(name)
	}
	return attribute + " IN (" + strings.Join(literals, ", ") + ")"
}

// literal quotes a name. The server trims apostrophes from the ends of a value, and escapes backslashes,
// double quotes and control characters in a way that only MySQL undoes. Such a name would match
// nothing, and a false zero could cost a version its workers, so it is refused.
func (q *query) literal(name string) string {
	if strings.Trim(name, "'") != name || strings.ContainsAny(name, `\"`) || strings.ContainsFunc(name, unicode.IsControl) {
		q.err = fmt.Errorf("workflows cannot be counted for %q: Temporal's queries cannot match a name with a backslash, "+
			"a double quote, a control character or an apostrophe at either end", name)
		return "''"
	}
	return "'" + strings.ReplaceAll(name, "'", "''") + "'"
}
