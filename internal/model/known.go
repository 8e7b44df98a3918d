package model

import (
	"go/types"
	"maps"
	"strings"
	"time"
)

// This file is the table of outside APIs. To teach the analysis a library, add it here;
// framework.go has the libraries that run controllers.

const (
	apiErrors = apimachinery + "/pkg/api/errors"
	metaV1    = apimachinery + "/pkg/apis/meta/v1"
	clientPkg = controllerRuntime + "/pkg/client"
)

type roles = map[string]Role

// byName returns the role of a function or method of the package at path.
// A row for "Type.Method" comes before one for any "Method".
func byName(path, recv, name string) (Role, bool) {
	role, ok := known[path][recv+"."+name]
	if !ok {
		role, ok = known[path][name]
	}
	return role, ok
}

var known = map[string]roles{
	"errors":               {"New": NewError, "Join": Join, "Is": TestIs, "As": TestAs, "AsType": TestAs},
	"fmt":                  {"Errorf": FormatError},
	"golang.org/x/xerrors": {"New": NewError, "Errorf": FormatError, "Is": TestIs, "As": TestAs},

	"github.com/pkg/errors": pkgErrors(nil),
	"emperror.dev/errors":   pkgErrors(roles{"NewPlain": NewError, "NewWithDetails": NewError, "Append": Join, "Combine": Join}),
	"github.com/cockroachdb/errors": pkgErrors(roles{
		"Errorf": FormatError, "Newf": FormatError, "AssertionFailedf": FormatError, "CombineErrors": Join, "Join": Join,
		"WithHint": Wrap, "WithHintf": Wrap, "WithDetail": Wrap, "WithDetailf": Wrap, "WithSecondaryError": Wrap, "Mark": Wrap,
	}),
	"github.com/juju/errors": pkgErrors(roles{"Wrap": Enclose, "Wrapf": Enclose, "Mask": Strip, "Maskf": Strip, "AsType": TestAs}),
	// Its wrappers have an Unwrap method only in some versions.
	"github.com/pingcap/errors": pkgErrors(roles{
		"Wrap": Strip, "Wrapf": Strip, "WithMessage": Strip, "WithStack": Strip,
		"Annotate": Strip, "Annotatef": Strip, "Trace": Strip, "AddStack": Strip,
	}),
	"go.uber.org/multierr":                   {"Append": Join, "Combine": Join},
	"github.com/hashicorp/go-multierror":     {"Append": Collect, "ErrorOrNil": ErrorOrNil, "Prefix": Wrap, "Flatten": Wrap},
	"github.com/awslabs/operatorpkg/serrors": {"Wrap": Enclose},
	apimachinery + "/pkg/util/errors":        {"NewAggregate": Aggregate, "Flatten": Aggregate, "Reduce": Strip},
	apimachinery + "/pkg/util/runtime":       {"HandleError": Log, "HandleErrorWithContext": Log, "HandleErrorWithLogger": Log},

	apiErrors: {
		"ReasonForError": Describe, "NewClientErrorReporter": Unknown,
		// These go by something else than one reason.
		"NewGenericServerResponse": NewAPIError, "HasStatusCause": TestReason,
		"IsUnexpectedServerError": TestReason, "IsUnexpectedObjectError": TestReason,
	},
	"strings": {"Contains": MatchText, "HasPrefix": MatchText, "HasSuffix": MatchText, "EqualFold": MatchText, "ToLower": Describe},

	"os":                   {"Exit": Exit},
	"runtime":              {"Goexit": Exit},
	"k8s.io/klog/v2":       {"FlushAndExit": Exit, "OsExit": Exit},
	"time":                 {"Sleep": Sleep, "After": Sleep, "Time.After": Unknown, "String": Log},
	"k8s.io/utils/ptr":     {"To": Pointer},
	"github.com/samber/lo": {"ToPtr": Pointer},

	reconcilePkg: {"IsZero": IsZero},
	clientPkg:    {"IgnoreNotFound": IgnoreReason, "IgnoreAlreadyExists": IgnoreReason, "SubResourceWriter.Create": Request},
	controllerUtil: {
		"CreateOrUpdate": Request, "CreateOrPatch": Request,
		"SetControllerReference": SetController, "SetOwnerReference": SetOwner,
	},
	// The root package holds these in variables.
	controllerRuntime: {
		"CreateOrUpdate": Request, "CreateOrPatch": Request, "SetControllerReference": SetController, "NewControllerManagedBy": NewController,
	},
	builderPkg: {
		"ControllerManagedBy": NewController, "TypedControllerManagedBy": NewController, "For": For, "ForType": For, "Owns": Owns,
		"Watches": Watches, "WatchesMetadata": Watches, "WatchesRawSource": Watches, "WithEventFilter": WithEventFilter,
		"Named": WithName, "WithOptions": WithOptions, "WithLogger": WithOptions, "WithLogConstructor": WithOptions, "WithConfig": WithOptions,
		"Complete": Complete, "Build": Complete, "WithPredicates": Bundle,
	},
	controllerPkg: {
		"New": NewController, "NewTyped": NewController, "NewUnmanaged": NewController, "NewTypedUnmanaged": NewController, "Watch": Watches,
	},
	sourcePkg:    {"Kind": KindSource, "TypedKind": KindSource, "NewKindWithCache": KindSource},
	predicatePkg: {"And": And, "Or": Or, "Not": Not, "NewPredicateFuncs": TestObject, "NewTypedPredicateFuncs": TestObject},
	handlerPkg: {
		"EnqueueRequestForOwner": ForOwner, "TypedEnqueueRequestForOwner": ForOwner, "OnlyControllerOwner": OnlyController,
		"EnqueueRequestsFromMapFunc": ForMapped, "TypedEnqueueRequestsFromMapFunc": ForMapped,
	},
	controllerRuntime + "/pkg/cluster": {"GetAPIReader": APIReader},
	controllerRuntime + "/pkg/manager": {"GetAPIReader": APIReader},
	informerPkg: {
		"AddEventHandler": AddEventHandler, "AddEventHandlerWithResyncPeriod": AddEventHandler, "AddEventHandlerWithOptions": AddEventHandler,
	},
	metaV1: {"NewControllerRef": NewControllerRef},

	clientGo + "/rest": {
		"Result.Into": Request, "Result.Error": Request, "Result.Raw": Request, "Result.Get": Request,
		"DoRaw": Request, "Stream": Request, "Watch": Request,
	},
	clientGo + "/util/workqueue": {
		"Get": QueueGet, "Done": QueueDone, "Forget": QueueForget, "Add": QueueAdd, "AddAfter": QueueAdd,
		"AddRateLimited": QueueAddRateLimited, "NumRequeues": QueueNumRequeues,
	},
	controllerRuntime + "/pkg/controller/priorityqueue": {"GetWithPriority": QueueGet, "AddWithOpts": QueueAdd},
}

// pkgErrors returns the API of github.com/pkg/errors, or of a library that is modelled on it and differs by own.
func pkgErrors(own roles) roles {
	api := roles{
		"New": NewError, "Errorf": NewError, // it knows no %w
		"Wrap": Wrap, "Wrapf": Wrap, "WrapIf": Wrap, "WrapIff": Wrap, "WrapWithDetails": Wrap, "WrapIfWithDetails": Wrap,
		"WithMessage": Wrap, "WithMessagef": Wrap, "WithStack": Wrap, "WithStackIf": Wrap, "WithDetails": Wrap,
		"Annotate": Wrap, "Annotatef": Wrap, "Trace": Wrap, "Cause": Strip,
		"Is": TestIs, "As": TestAs,
	}
	maps.Copy(api, own)
	return api
}

func isLogger(path string) bool {
	return within(path, "fmt", "log", "k8s.io/klog", "github.com/golang/glog", "github.com/go-logr/logr",
		"go.uber.org/zap", "github.com/sirupsen/logrus", "github.com/rs/zerolog", "github.com/go-kit/log",
		"github.com/coreos/pkg/capnslog", "github.com/hashicorp/go-hclog", "github.com/davecgh/go-spew",
		clientGo+"/tools/record", clientGo+"/tools/events")
}

// LookupVar returns what is known of the function in the package-level variable v.
func LookupVar(v *types.Var) API {
	role, _ := byName(pathOf(v), "", v.Name())
	if role.CallsAPI() {
		return API{Role: role, Verb: verbOf("", v.Name())}
	}
	return API{Role: role}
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

// reasonOf returns the metav1.StatusReason that apierrors.IsX tests for and NewX makes.
func reasonOf(x string) string {
	switch x {
	case "TimeoutError", "TooManyRequestsError", "RequestEntityTooLargeError":
		return strings.TrimSuffix(x, "Error")
	case "ApplyConflict":
		return "Conflict"
	case "GenerateNameConflict":
		return "AlreadyExists"
	case "ServerTimeoutForKind":
		return "ServerTimeout"
	case "ResourceExpired":
		return "Expired"
	case "MethodNotSupported":
		return "MethodNotAllowed"
	}
	return x
}

// IsTestImport reports whether a file that imports path is test code.
func IsTestImport(path string) bool {
	return path == "testing" || within(path, "github.com/onsi/ginkgo", "github.com/onsi/gomega")
}

// RateLimitedField is the option by which the priority queue's AddWithOpts counts a failure.
const RateLimitedField = "RateLimited"

// IsNever reports whether a delay of so many nanoseconds, such as math.MaxInt64, is a way to write "never".
func IsNever(nanoseconds int64) bool { return time.Duration(nanoseconds) > 100*365*24*time.Hour }

// ReadsClock reports whether what fn returns depends on the time.
func ReadsClock(fn *types.Func) bool {
	return (pathOf(fn) == "time" || pathOf(fn) == metaV1 || within(pathOf(fn), "k8s.io/utils/clock")) && hasPrefix(fn.Name(), "Now", "Since", "Until")
}

// TestsCancellation reports whether fn, which may be nil, is the Err method of a context.
func TestsCancellation(fn *types.Func) bool {
	return fn != nil && pathOf(fn) == "context" && fn.Name() == "Err"
}

// IsBookkeeping reports whether fn, which may be nil, only counts, traces or locks.
func IsBookkeeping(fn *types.Func) bool {
	return fn != nil && (within(pathOf(fn), "sync", "github.com/prometheus", "go.opentelemetry.io", "k8s.io/component-base/metrics") ||
		strings.HasSuffix(pathOf(fn), "/metrics"))
}

// IsEvent reports whether kind is that of an Event, whose loss stops nothing.
func IsEvent(kind string) bool {
	return IsBuiltIn(kind) && ShortKind(kind) == "Event"
}

// IsReview reports whether kind is a question to the API server, such as TokenReview: to create one stores nothing.
func IsReview(kind string) bool {
	return IsBuiltIn(kind) && strings.HasSuffix(kind, "Review")
}
