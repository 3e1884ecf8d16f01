package host_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/go-logr/logr/funcr"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/shiftwork-operator/shiftwork/plugins/host"
	"github.com/shiftwork-operator/shiftwork/plugins/sdk"
)

var roles = map[string]func(){
	"puppet":   func() { sdk.Serve(puppet) },
	"usual":    func() { sdk.Serve(usual) },
	"raw":      func() { serveRaw(1) },
	"newer":    func() { serveRaw(1, 2) },
	"newest":   func() { serveRaw(2) },
	"bare":     serveBare,
	"operator": playOperator,
}

// order tells the puppet what to do.
type order struct {
	Do   string `json:"do"`
	Text string `json:"text"`
	Size int    `json:"size"`
}

var puppet = sdk.Transformer[order]{Name: "puppet", Manifests: obey}

func obey(_ context.Context, call *sdk.Call, o order, manifests *sdk.Manifests) error {
	switch o.Do {
	case "pid":
		sdk.Warnf(call, "%d", os.Getpid())
	case "env":
		call.Warnings = os.Environ()
	case "echo":
		sdk.Warnf(call, "%s", o.Text)
	case "print":
		fmt.Print(strings.Repeat(o.Text, o.Size))
		fmt.Fprintln(os.Stderr, "printed")
	case "refuse":
		return errors.New(strings.Repeat(o.Text, o.Size) + "\xff")
	case "postpone":
		return sdk.Retryable(errors.New(o.Text))
	case "spawn":
		child := exec.Command("/bin/sleep", "600")
		err := child.Start()
		sdk.Warnf(call, "%d", child.Process.Pid)
		return err
	case "await":
		fmt.Println("waiting")
		for _, err := os.Stat(o.Text); err != nil; _, err = os.Stat(o.Text) {
			time.Sleep(5 * time.Millisecond)
		}
	}
	misbehave(o)
	return tamper(call, o, manifests)
}

func misbehave(o order) {
	switch o.Do {
	case "panic":
		panic("out of cheese")
	case "crash":
		go panic("out of cheese")
	case "exit":
		fmt.Fprintln(os.Stderr, "giving up")
		os.Exit(3)
	case "stop":
		_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
	case "hang":
		fmt.Println("hanging")
	default:
		return
	}
	time.Sleep(time.Hour)
}

func tamper(call *sdk.Call, o order, manifests *sdk.Manifests) error {
	if o.Do == "secret" {
		_, err := sdk.Add(call, manifests, "", "loot", &corev1.Secret{APIVersion: "v1", Kind: "Secret"})
		return err
	}
	return sdk.EditDeployments(manifests, func(_ string, deployment *appsv1.Deployment) error {
		switch o.Do {
		case "namespace":
			deployment.Namespace = "kube-system"
		case "selector":
			deployment.Spec.Selector.MatchLabels = map[string]string{"app": "orders"}
		case "grow":
			deployment.Annotations = map[string]string{"ballast": strings.Repeat("x", o.Size)}
		}
		return nil
	})
}

// usual does what plugins commonly do, in both phases.
var usual = sdk.Transformer[sdk.NoParameters]{
	Name: "usual",
	Config: func(_ context.Context, _ *sdk.Call, _ sdk.NoParameters, config *sdk.Config) error {
		config.Groups[0].Deployment.Template.Spec.Containers[0].Image = "mirror.example.com/orders:1"
		return nil
	},
	Manifests: func(_ context.Context, _ *sdk.Call, _ sdk.NoParameters, manifests *sdk.Manifests) error {
		return sdk.EditPods(manifests, func(_ string, pod *corev1.PodTemplateSpec) error {
			sdk.SetContainer(&pod.Spec.Containers, corev1.Container{Name: "proxy", Image: "example.com/proxy:1"})
			return nil
		})
	},
}

// playOperator starts the plugins named by its arguments, and logs until it is killed.
func playOperator() {
	plugins := host.New(host.Options{Log: funcr.New(func(_, args string) { fmt.Println(args) }, funcr.Options{})})
	for _, path := range os.Args[2:] {
		must(plugins.Load(context.Background(), host.Spec{Path: path}))
	}
	time.Sleep(time.Hour)
}
