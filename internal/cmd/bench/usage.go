package main

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

const mebibyte = 1 << 20

// usage is what the operator has spent.
type usage struct {
	temporal, kubernetes localcluster.Counts
	// cpu is in seconds, and memory is the resident set in MiB.
	cpu, memory float64
}

func (u usage) calls() int { return u.temporal.Total() + u.kubernetes.Total() }

// spent counts calls since resetCounts, and CPU since the operator started.
func (r *rig) spent() (usage, error) {
	pid := r.process.PID()
	process, err := procfs.NewProc(pid)
	if err != nil {
		return usage{}, err
	}
	// This is clock_getcpuclockid(3). /proc counts in steps of 10 ms, which is more than a small job takes.
	var cpu unix.Timespec
	if err := unix.ClockGettime(^int32(pid)<<3|2, &cpu); err != nil {
		return usage{}, fmt.Errorf("read the operator's CPU time: %w", err)
	}
	stat, err := process.Stat()
	return usage{r.link.Calls(), r.api.Requests(), time.Duration(cpu.Nano()).Seconds(), float64(stat.ResidentMemory()) / mebibyte}, err
}

// meter returns what the operator spends while a job runs.
func (r *rig) meter(job func() error) (usage, error) {
	r.resetCounts()
	before, err := r.spent()
	if err != nil {
		return usage{}, err
	}
	if err := job(); err != nil {
		return usage{}, err
	}
	after, err := r.spent()
	after.cpu -= before.cpu
	return after, err
}

func (r *rig) resetCounts() {
	r.link.ResetCounts()
	r.api.ResetCounts()
}

// awaitQuiet lets the last row's after-effects pass. An operator that never stops writing is measured as it is.
func (r *rig) awaitQuiet(ctx context.Context) error {
	writes, since := -1, time.Now()
	_, err := await(ctx, 3*r.settle, 10*glance, func(context.Context) bool {
		if now := r.api.Writes().Total(); now != writes {
			writes, since = now, time.Now()
		}
		return time.Since(since) >= r.settle
	})
	if isTimeout(err) {
		return nil
	}
	return err
}

// restart kills the operator, runs it again, and returns how long it then stays busy.
// It is busy while a second holds more than twice its resting calls, plus two.
func (r *rig) restart(ctx context.Context, restingRate float64) (time.Duration, error) {
	const samplesASecond = 10
	r.resetCounts()
	if err := r.process.Restart(); err != nil {
		return 0, err
	}
	started := time.Now()
	lastBusy, totals := started, make([]int, samplesASecond)
	_, err := await(ctx, r.patience, time.Second/samplesASecond, func(context.Context) bool {
		now := usage{temporal: r.link.Calls(), kubernetes: r.api.Requests()}
		calling := now.calls() > totals[samplesASecond-1]
		if now.temporal.Total() == 0 || calling && float64(now.calls()-totals[0]) > 2*restingRate+2 {
			lastBusy = time.Now()
		}
		totals = append(totals[1:], now.calls())
		return time.Since(lastBusy) >= r.settle
	})
	return lastBusy.Sub(started), err
}

func describeHardware() (string, error) {
	proc, err := procfs.NewDefaultFS()
	if err != nil {
		return "", fmt.Errorf("the benchmark reads CPU and memory from Linux's /proc: %w", err)
	}
	cpus, err := proc.CPUInfo()
	if err != nil {
		return "", err
	}
	memory, err := proc.Meminfo()
	if err != nil {
		return "", err
	}
	load, err := proc.LoadAvg()
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%d cores (%s), %.0f GiB, %s/%s, load %.1f at the start",
		runtime.NumCPU(), cpus[0].ModelName, float64(*memory.MemTotal)/mebibyte, runtime.GOOS, runtime.GOARCH, load.Load1), nil
}
