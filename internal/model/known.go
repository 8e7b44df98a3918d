package model

import "go/types"

// This file is the table of outside APIs. To teach the analysis a library, add it here.

const (
	apiErrors = apimachinery + "/pkg/api/errors"
	metaV1    = apimachinery + "/pkg/apis/meta/v1"
	clientPkg = controllerRuntime + "/pkg/client"
	ackErrors = "github.com/aws-controllers-k8s/runtime/pkg/errors"
)

type roles = map[string]Role

// byName returns the role of a function or method of the package at path.
func byName(path, name string) Role { return known[path][name] }

var known = map[string]roles{
	"errors":                          {"New": NewError, "Join": Wrap, "Is": TestIs, "As": TestAs, "AsType": TestAs},
	"fmt":                             {"Errorf": FormatError},
	"golang.org/x/xerrors":            {"New": NewError, "Errorf": FormatError, "Is": TestIs, "As": TestAs},
	"github.com/pkg/errors":           pkgErrors,
	"github.com/cockroachdb/errors":   pkgErrors,
	"github.com/juju/errors":          pkgErrors,
	"github.com/pingcap/errors":       pkgErrors,
	"emperror.dev/errors":             pkgErrors,
	"go.uber.org/multierr":            {"Append": Wrap, "Combine": Wrap},
	apimachinery + "/pkg/util/errors": {"NewAggregate": Wrap, "Flatten": Wrap, "Reduce": Wrap},

	"github.com/hashicorp/go-multierror":     {"Append": Wrap, "ErrorOrNil": Wrap, "Prefix": Wrap, "Flatten": Wrap},
	"github.com/awslabs/operatorpkg/serrors": {"Wrap": Wrap},

	apiErrors:                    {"ReasonForError": Describe},
	"strings":                    {"Contains": MatchText, "HasPrefix": MatchText, "HasSuffix": MatchText, "EqualFold": MatchText},
	"knative.dev/pkg/controller": {"NewPermanentError": MakeTerminal},
	ackErrors:                    {"NewTerminalError": MakeTerminal},

	"os":                   {"Exit": Exit},
	"runtime":              {"Goexit": Exit},
	"time":                 {"Sleep": Sleep, "After": Sleep, "String": Log},
	"k8s.io/utils/ptr":     {"To": Pointer},
	"github.com/samber/lo": {"ToPtr": Pointer},

	reconcilePkg: {"TerminalError": MakeTerminal, "IsZero": IsZero},
	clientPkg:    {"IgnoreNotFound": IgnoreReason, "IgnoreAlreadyExists": IgnoreReason},
	controllerRuntime + "/pkg/controller/controllerutil": {
		"CreateOrUpdate": Request, "CreateOrPatch": Request,
		"SetControllerReference": SetOwner, "SetOwnerReference": SetOwner,
	},
	// The root package holds these in variables.
	controllerRuntime: {
		"CreateOrUpdate": Request, "SetControllerReference": SetOwner, "NewControllerManagedBy": BuilderNew,
	},
	controllerRuntime + "/pkg/builder": {
		"ControllerManagedBy": BuilderNew, "TypedControllerManagedBy": BuilderNew, "For": BuilderFor,
		"Owns": BuilderWatch, "Watches": BuilderWatch, "WatchesMetadata": BuilderWatch, "WatchesRawSource": BuilderWatch,
		"Named": BuilderOption, "WithOptions": BuilderOption, "WithEventFilter": BuilderOption,
		"WithLogger": BuilderOption, "WithLogConstructor": BuilderOption,
		"Complete": BuilderComplete, "Build": BuilderBuild,
	},
	controllerRuntime + "/pkg/source": {"Kind": KindSource, "TypedKind": KindSource},
	metaV1:                            {"NewControllerRef": NewOwnerRef, "SetOwnerReferences": SetOwnerRefs},

	clientGo + "/rest": {"Into": Request, "DoRaw": Request},
	clientGo + "/util/workqueue": {
		"Get": QueueGet, "Done": QueueDone, "Forget": QueueForget, "Add": QueueAdd, "AddAfter": QueueAdd,
		"AddRateLimited": QueueAddRateLimited, "NumRequeues": QueueNumRequeues,
	},
	controllerRuntime + "/pkg/controller/priorityqueue": {"GetWithPriority": QueueGet, "AddWithOpts": QueueAdd},
}

// pkgErrors is the API of github.com/pkg/errors and of the libraries modelled on it.
var pkgErrors = roles{
	"New": NewError, "NewPlain": NewError, "NewWithDetails": NewError, "Errorf": FormatError, "Newf": FormatError,
	"Wrap": Wrap, "Wrapf": Wrap, "WrapIf": Wrap, "WrapIff": Wrap, "WrapWithDetails": Wrap, "WrapIfWithDetails": Wrap,
	"WithMessage": Wrap, "WithMessagef": Wrap, "WithStack": Wrap, "WithStackIf": Wrap, "WithDetails": Wrap,
	"Annotate": Wrap, "Annotatef": Wrap, "Trace": Wrap, "Cause": Wrap,
	"Append": Wrap, "Combine": Wrap, "CombineErrors": Wrap, "Join": Wrap,
	"Is": TestIs, "As": TestAs,
}

func isLogger(path string) bool {
	return within(path, "fmt", "log", "k8s.io/klog", "github.com/golang/glog", "github.com/go-logr/logr",
		"go.uber.org/zap", "github.com/sirupsen/logrus", "github.com/rs/zerolog", "github.com/go-kit/log",
		"github.com/coreos/pkg/capnslog", "github.com/hashicorp/go-hclog", "github.com/davecgh/go-spew",
		clientGo+"/tools/record", clientGo+"/tools/events")
}

// LookupVar returns what is known of the function in the package-level variable v.
func LookupVar(v *types.Var) API { return API{Role: byName(pathOf(v), v.Name())} }

// IsTerminalSentinel reports whether returning the package-level error v ends all retries.
func IsTerminalSentinel(v *types.Var) bool {
	return pathOf(v) == ackErrors && (v.Name() == "Terminal" || v.Name() == "SecretNotFound")
}

// IsGetter reports whether fn only reads an object's metadata, as GetDeletionTimestamp does.
func IsGetter(fn *types.Func) bool {
	sig := fn.Signature()
	return pathOf(fn) == metaV1 && sig.Recv() != nil && sig.Params().Len() == 0 && sig.Results().Len() == 1
}

// MayPass reports whether an API error with this reason can go away by itself.
func MayPass(reason string) bool {
	switch reason {
	case "NotFound", "Conflict", "Timeout", "ServerTimeout", "TooManyRequests", "ServiceUnavailable", "InternalError":
		return true
	}
	return false
}

// canonicalReason gives IsTimeout and NewTimeoutError, and their like, one spelling.
func canonicalReason(s string) string {
	switch s {
	case "TimeoutError":
		return "Timeout"
	case "TooManyRequestsError":
		return "TooManyRequests"
	case "ApplyConflict":
		return "Conflict"
	}
	return s
}

// IsTestImport reports whether a file that imports path is test code.
func IsTestImport(path string) bool {
	return path == "testing" || within(path, "github.com/onsi/ginkgo", "github.com/onsi/gomega")
}
