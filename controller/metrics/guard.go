package metrics

import (
	"context"
	"crypto/sha256"
	"net/http"
	"strings"
	"time"

	"github.com/go-logr/logr"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

const (
	reviewTimeout = 10 * time.Second
	// verdictFor spares the API server two reviews for every scrape.
	verdictFor  = time.Minute
	maxVerdicts = 256
)

// Guard serves metrics only to a bearer token that Kubernetes allows to get the path.
//
// controller-runtime's own filter does the same, but links in the API server's
// libraries and CEL, which add an eighth to the binary whether it is used or not.
func Guard(config *rest.Config, httpClient *http.Client) (metricsserver.Filter, error) {
	cluster, err := kubernetes.NewForConfigAndClient(config, httpClient)
	verdicts := cache.NewLRUExpireCache(maxVerdicts)
	return func(log logr.Logger, next http.Handler) (http.Handler, error) {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			key := sha256.Sum256([]byte(r.Method + "\n" + r.Header.Get("Authorization") + "\n" + r.URL.Path))
			verdict, _ := verdicts.Get(key)
			status, known := verdict.(int)
			if !known {
				var err error
				if status, err = review(r, cluster); err != nil {
					log.Error(err, "A request for metrics cannot be reviewed")
				} else if status == http.StatusOK {
					verdicts.Add(key, status, verdictFor)
				}
			}
			if status != http.StatusOK {
				http.Error(w, http.StatusText(status), status)
				return
			}
			next.ServeHTTP(w, r)
		}), nil
	}, err
}

// review returns the HTTP status that the request deserves.
func review(r *http.Request, cluster kubernetes.Interface) (int, error) {
	token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	if !ok || token == "" {
		return http.StatusUnauthorized, nil
	}
	ctx, cancel := context.WithTimeout(r.Context(), reviewTimeout)
	defer cancel()
	who, err := cluster.AuthenticationV1().TokenReviews().Create(ctx, &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token}}, metav1.CreateOptions{})
	if err != nil {
		return http.StatusInternalServerError, err
	} else if !who.Status.Authenticated {
		return http.StatusUnauthorized, nil
	}
	user := who.Status.User
	question := authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{},
		NonResourceAttributes: &authorizationv1.NonResourceAttributes{Path: r.URL.Path, Verb: strings.ToLower(r.Method)},
	}
	for name, values := range user.Extra {
		question.Extra[name] = authorizationv1.ExtraValue(values)
	}
	may, err := cluster.AuthorizationV1().SubjectAccessReviews().Create(ctx, &authorizationv1.SubjectAccessReview{Spec: question}, metav1.CreateOptions{})
	if err != nil {
		return http.StatusInternalServerError, err
	} else if !may.Status.Allowed {
		return http.StatusForbidden, nil
	}
	return http.StatusOK, nil
}
