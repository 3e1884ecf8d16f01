package localcluster

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
)

// kubelet stands in for the nodes: it gives every Pod a podRunner.
type kubelet struct {
	core corev1client.CoreV1Interface
	log  *slog.Logger

	// pods is touched only by the informer's goroutine.
	pods    map[types.UID]*podRunner
	running sync.WaitGroup
}

func (c *Cluster) startKubelet() error {
	clients, err := c.Clientset()
	if err != nil {
		return err
	}
	logFile, err := os.Create(filepath.Join(c.Dir, "kubelet.log"))
	if err != nil {
		return err
	}
	k := &kubelet{core: clients.CoreV1(), log: slog.New(slog.NewTextHandler(logFile, nil)), pods: map[types.UID]*podRunner{}}

	ctx, cancel := context.WithCancel(klog.NewContext(context.Background(), logr.FromSlogHandler(k.log.Handler())))
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(k.core.RESTClient(), "pods", metav1.NamespaceAll, fields.Everything()),
		ObjectType:    &corev1.Pod{},
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc: func(pod any) { k.observe(ctx, pod.(*corev1.Pod)) },
			UpdateFunc: func(before, after any) {
				// After a lost watch, a Pod replaced under the same name shows as an update.
				if before.(*corev1.Pod).UID != after.(*corev1.Pod).UID {
					k.forget(before)
				}
				k.observe(ctx, after.(*corev1.Pod))
			},
			DeleteFunc: k.forget,
		},
	})
	k.running.Go(func() { informer.RunWithContext(ctx) })
	c.stopKubelet = func() {
		cancel()
		k.running.Wait()
		_ = logFile.Close()
	}
	return nil
}

func (k *kubelet) observe(ctx context.Context, pod *corev1.Pod) {
	if pod.DeletionTimestamp != nil {
		k.forget(pod)
		return
	}
	if runner, known := k.pods[pod.UID]; known {
		runner.update(pod)
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	runner := &podRunner{
		core:    k.core,
		log:     k.log.With("pod", pod.Namespace+"/"+pod.Name),
		cancel:  cancel,
		updates: make(chan *corev1.Pod, 1),
	}
	k.pods[pod.UID] = runner
	k.running.Go(func() { runner.run(ctx, pod) })
}

func (k *kubelet) forget(object any) {
	if tombstone, missed := object.(cache.DeletedFinalStateUnknown); missed {
		object = tombstone.Obj
	}
	uid := object.(*corev1.Pod).UID
	if runner, known := k.pods[uid]; known {
		runner.cancel()
		delete(k.pods, uid)
	}
}
