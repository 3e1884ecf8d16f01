// Command bench measures operators side by side on real local servers, and prints a Markdown table.
// Each operator runs as its own process, behind proxies that count its calls. Run it with -h for the flags.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strconv"
	"syscall"
)

func main() {
	log.SetFlags(log.Ltime)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	s, err := parseSettings(args, os.Stderr)
	if err != nil {
		return err
	}
	if err := s.checkFiles(); err != nil {
		return err
	}
	hardware, err := describeHardware()
	if err != nil {
		return err
	}
	log.Printf("seed %d", s.seed)
	all := &results{verbose: s.verbose}
	failure := measureAll(ctx, s, all)

	// What was measured before a failure or Ctrl-C is still worth having.
	table := all.report(s, hardware)
	fmt.Print(table.markdown())
	if s.jsonFile != "" {
		failure = errors.Join(failure, table.writeJSON(s.jsonFile))
	}
	return failure
}

// measureAll gives every operator a fresh cluster for each size.
func measureAll(ctx context.Context, s *settings, all *results) error {
	var failures []error
	onFreshCluster := func(op operator, scope string, measure func(*rig, context.Context) error) {
		if ctx.Err() != nil {
			return
		}
		log.Printf("%s, %s: starting a cluster", op.name, scope)
		if err := withRig(ctx, s, op, sheet{all, op.name, scope}, measure); err != nil && ctx.Err() == nil {
			log.Printf("%s, %s: %v", op.name, scope, err)
			failures = append(failures, fmt.Errorf("%s, %s: %w", op.name, scope, err))
		}
	}
	if s.rows[rowFloors] {
		script := operator{name: floorColumn}
		onFreshCluster(script, "reactions", (*rig).floorsOfReaction)
		if s.rows[rowBurst] {
			onFreshCluster(script, "bursts", func(r *rig, ctx context.Context) error { return r.floorOfBursts(ctx, burstTime, 1) })
			onFreshCluster(script, "bursts with all queues", func(r *rig, ctx context.Context) error { return r.floorOfBursts(ctx, burstAllQueues, workerQueues) })
		}
		for _, size := range s.sizes {
			onFreshCluster(script, strconv.Itoa(size), func(r *rig, ctx context.Context) error { return r.floorOfBringUp(ctx, size) })
		}
	}
	for _, op := range s.operators {
		for _, size := range s.sizes {
			if s.needsFleets() {
				onFreshCluster(op, strconv.Itoa(size), func(r *rig, ctx context.Context) error { return r.measureFleet(ctx, size) })
			}
		}
		if s.rows[rowShapes] {
			onFreshCluster(op, "shapes", (*rig).measureShapes)
		}
	}
	return errors.Join(append(failures, ctx.Err())...)
}
