package simulation

import (
	"context"
	"flag"
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"
	"pgregory.net/rapid"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

var (
	histories = flag.Int("histories", 2000, "how many histories to play")
	seed      = flag.Int("seed", 1, "the seed of the histories")
)

// shards play side by side, as a World uses one core.
const shards = 2

func TestHistories(t *testing.T) {
	debug.SetGCPercent(1600) // the live heap is tiny, so the default collects all the time
	for name, value := range map[string]string{"rapid.checks": strconv.Itoa(*histories / shards), "rapid.seed": strconv.Itoa(*seed), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	for shard := range shards {
		t.Run(strconv.Itoa(shard), func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) {
				rapid.SliceOfN(rapid.Uint64(), shard, shard).Draw(t, "offset") // the shards share a seed
				if story, err := play(history.Draw(t, "history"), nil); err != nil {
					t.Fatalf("%v\n\n%s", err, story)
				}
			})
		})
	}
}

// TestBrokenRulesAreCaught shows that the simulation can fail.
func TestBrokenRulesAreCaught(t *testing.T) {
	for name, c := range map[string]struct {
		sabotage func(*loop.Loop)
		promise  string
	}{
		"Drained is taken as proof that a version is unused": {replacing(detectors.Retirement, neverCounting), "promise 1"},
		"deleted Deployments are not restored":               {replacing(detectors.Repair, onlyTheTarget), "promise 1"},
		"a claim is made with whatever token is current":     {claimingBlindly, "promise 2"},
		"traffic rises with no regard to Pods": {func(l *loop.Loop) {
			replacing(detectors.Capacity, nothing)(l)
			replacing(detectors.Pollers, nothing)(l)
		}, "promise 4"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const patience = 3000
			for i := range patience {
				if _, err := play(history.Example(i), c.sabotage); err != nil && strings.HasPrefix(err.Error(), c.promise) {
					t.Logf("history %d: %v", i, err)
					return
				}
			}
			t.Fatalf("%d histories did not break %s", patience, c.promise)
		})
	}
}

func replacing(detector detectors.ChangeDetector, detect func(*detectors.State) detectors.Result) func(*loop.Loop) {
	return func(l *loop.Loop) {
		i := slices.IndexFunc(l.Detectors, func(d detectors.ChangeDetector) bool { return d.Name() == detector.Name() })
		l.Detectors[i] = detectors.Func(detector.Name(), detect)
	}
}

func nothing(*detectors.State) (r detectors.Result) { return r }

func neverCounting(s *detectors.State) detectors.Result {
	blind := *s
	blind.Versions = slices.Clone(s.Versions)
	for i := range blind.Versions {
		blind.Versions[i].Pinned = detectors.Read[int64](0, s.Now)
	}
	return detectors.Retirement.Detect(&blind)
}

func onlyTheTarget(s *detectors.State) detectors.Result {
	r := detectors.Repair.Detect(s)
	r.Changes = slices.DeleteFunc(r.Changes, func(p detectors.Proposal) bool { return p.Change.Version() != s.Target })
	return r
}

func claimingBlindly(l *loop.Loop) {
	connect := l.Connect
	l.Connect = func(ctx context.Context, key types.NamespacedName, spec v1alpha1.ConnectionSpec, namespace string) (loop.Link, error) {
		link, err := connect(ctx, key, spec, namespace)
		return blindClaimer{link}, err
	}
}

type blindClaimer struct{ loop.Link }

func (b blindClaimer) Claim(ctx context.Context, _ []byte) ([]byte, error) {
	routing, err := b.Describe(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the token: %w", err)
	}
	return b.Link.Claim(ctx, routing.Token)
}
