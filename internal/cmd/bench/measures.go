package main

// measure is one kind of figure. Each size gives it a row of the table.
type measure struct {
	id, title, unit string
	// goals are by size. The one at anySize holds where there is no other.
	goals map[string]string
	// grows adds rows that compare sizes.
	grows bool
}

const anySize = ""

func always(goal string) map[string]string { return map[string]string{anySize: goal} }

var (
	reactRegistered = &measure{id: "react", title: "Workers registered to `Ready`", unit: "s", goals: always("0.5 s")}
	reactGate       = &measure{id: "gate", title: "The same with an instant gate", unit: "s", goals: always("1 s")}
	reactStarted    = &measure{id: "react-started", title: "Workers started to `Ready`", unit: "s"}
	stepsLateness   = &measure{id: "steps", title: "Lateness of a rollout with two steps", unit: "s", goals: always("2 s")}
	outageTime      = &measure{id: "outage", title: "Rollout done after a Temporal outage ends", unit: "s", goals: always("15 s")}
	hpaEdited       = &measure{id: "hpa-edited", title: "Edited HPA mended", unit: "s", goals: always("1 s")}
	hpaDeleted      = &measure{id: "hpa-deleted", title: "Deleted HPA mended", unit: "s", goals: always("1 s")}
	manualTime      = &measure{id: "manual", title: "Manual routing change shown in status", unit: "s", goals: always("15 s")}

	restTemporal     = &measure{id: "rest-temporal", title: "At rest: Temporal calls, each, a minute", goals: map[string]string{"100": "0.6", "1000": "0.6"}}
	restTemporalRate = &measure{id: "rest-temporal-rate", title: "At rest: Temporal calls, in all, a second", goals: map[string]string{"1000": "10"}}
	restKubernetes   = &measure{id: "rest-kubernetes", title: "At rest: Kubernetes requests, each, a minute", goals: always("0")}
	restCPU          = &measure{id: "rest-cpu", title: "At rest: CPU a minute", unit: "s", goals: map[string]string{"100": "0.15 s"}}
	restMemory       = &measure{id: "rest-memory", title: "At rest: memory", unit: "MiB", goals: map[string]string{"1": "80 MiB", "100": "80 MiB", "1000": "200 MiB"}, grows: true}
	restartTime      = &measure{id: "restart", title: "Restart to rest", unit: "s", goals: always("30 s"), grows: true}

	burstTemporal   = &measure{id: "burst-temporal", title: "Rollouts at once: Temporal calls, each", goals: map[string]string{"100": "8"}}
	burstKubernetes = &measure{id: "burst-kubernetes", title: "Rollouts at once: Kubernetes requests, each", goals: map[string]string{"100": "8"}}
	burstTime       = &measure{id: "burst-time", title: "Rollouts at once: time", unit: "s", goals: map[string]string{"100": "floor + 10%"}}
	burstAllQueues  = &measure{id: "burst-all-queues", title: "The same, by a script that waits for all of a version's queues", unit: "s"}
	upTime          = &measure{id: "up", title: "Whole fleet from nothing to `Ready`", unit: "s", grows: true}
	upCPU           = &measure{id: "up-cpu", title: "The operator's CPU for that", unit: "s", grows: true}

	shapeTime   = &measure{id: "shape-time", title: "An edit of every template reaches every version", unit: "s", grows: true}
	shapeCPU    = &measure{id: "shape-cpu", title: "CPU for that edit", unit: "s", grows: true}
	shapeMemory = &measure{id: "shape-memory", title: "Memory after those edits", unit: "MiB", grows: true}
)

// These are in the table's order.
var (
	fleetMeasures = []*measure{
		reactRegistered, reactGate, reactStarted, stepsLateness, outageTime, hpaEdited, hpaDeleted, manualTime,
		restTemporal, restTemporalRate, restKubernetes, restCPU, restMemory, restartTime,
		burstTemporal, burstKubernetes, burstTime, burstAllQueues, upTime, upCPU,
	}
	shapeMeasures = []*measure{shapeTime, shapeCPU, shapeMemory}
)
