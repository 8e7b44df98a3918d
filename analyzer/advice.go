package analyzer

import (
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// An adviser writes calls that can be added to one set-up.
type adviser struct {
	*reporter
	*controller.Controller
	manager string // as the set-up names it
}

func (r *reporter) adviser(c *controller.Controller) adviser {
	a := adviser{r, c, "mgr"}
	if start, ok := r.here(c.At).(*ast.CallExpr); ok {
		for _, arg := range start.Args {
			if _, name := model.LibraryType(r.pass.TypesInfo.TypeOf(arg)); name == "Manager" {
				a.manager = types.ExprString(arg)
			}
		}
	}
	return a
}

// typeName names kind as the file of the set-up does, or would once it imports the package.
func (a adviser) typeName(kind string) (name, missingImport string) {
	short := model.ShortKind(kind)
	pkg := strings.TrimSuffix(kind, "."+short)
	if pkg == a.pass.Pkg.Path() {
		return short, ""
	}
	if file := a.src.fileAt(a.here(a.At).Pos()); file != nil {
		for _, spec := range file.Imports {
			if imported := a.pass.TypesInfo.PkgNameOf(spec); imported != nil && imported.Imported().Path() == pkg {
				return strings.TrimPrefix(imported.Name()+"."+short, ".."), ""
			}
		}
	}
	alias := strings.NewReplacer("-", "", ".", "").Replace(path.Base(path.Dir(pkg)) + path.Base(pkg))
	return alias + "." + short, fmt.Sprintf("%s %q", alias, pkg)
}

// site returns where a new watch goes: in a builder's chain, or beside the last Watch of the set-up's package.
func (a adviser) site() finding.Position {
	for _, w := range slices.Backward(a.Watches) {
		if !a.Style.Builder && a.here(w.At).Pos().IsValid() {
			return w.At
		}
	}
	return a.At
}

// watch words the advice to add a watch of kind that queues target and passes change.
func (a adviser) watch(kind string, target controller.Target, change model.Change) string {
	name, missing := a.typeName(kind)
	advice := "add " + a.call(name, target)
	if missing != "" {
		advice += ", and import " + missing
	}
	if a.Filter.Passes(kind, change) == filter.No {
		advice += "; WithEventFilter would drop its events, so give that predicate to For with builder.WithPredicates"
	}
	return advice
}

// call returns the method call that watches the type name.
func (a adviser) call(name string, target controller.Target) string {
	object, handler := "&"+name+"{}", a.handler(target)
	switch builder, since := a.Style.Builder, a.Style.Since; {
	case builder && target == controller.ControllingOwner:
		return "Owns(" + object + ")"
	case builder && since >= 15 && target == controller.EveryOwner:
		return "Owns(" + object + ", builder.MatchEveryOwner)"
	case builder && since >= 15:
		return "Watches(" + object + ", " + handler + ")"
	case builder:
		return "Watches(&source.Kind{Type: " + object + "}, " + handler + ")"
	case since >= 18:
		return "Watch(source.Kind[client.Object](" + a.manager + ".GetCache(), " + object + ", " + handler + "))"
	case since >= 15:
		return "Watch(source.Kind(" + a.manager + ".GetCache(), " + object + "), " + handler + ")"
	}
	return "Watch(&source.Kind{Type: " + object + "}, " + handler + ")"
}

func (a adviser) handler(target controller.Target) string {
	own, _ := a.typeName(a.For)
	controls := target == controller.ControllingOwner
	switch {
	case target == controller.Itself:
		return "&handler.EnqueueRequestForObject{}"
	case target == controller.Mapped:
		return a.everyObject(own)
	case a.Style.Since < 15:
		return fmt.Sprintf("&handler.EnqueueRequestForOwner{OwnerType: &%s{}, IsController: %t}", own, controls)
	}
	args := fmt.Sprintf("%s.GetScheme(), %[1]s.GetRESTMapper(), &%s{}", a.manager, own)
	if controls {
		args += ", handler.OnlyControllerOwner()"
	}
	return "handler.EnqueueRequestForOwner(" + args + ")"
}

// everyObject returns a handler that queues all the objects of the type own. Only the author knows a narrower one.
func (a adviser) everyObject(own string) string {
	wrap, params, ctx := "handler.EnqueueRequestsFromMapFunc(%s)", "ctx context.Context, _ client.Object", "ctx"
	if a.Style.Since < 15 {
		params, ctx = "client.Object", "context.TODO()"
	}
	if a.Style.Since < 7 {
		wrap, params = "&handler.EnqueueRequestsFromMapFunc{ToRequests: handler.ToRequestsFunc(%s)}", "handler.MapObject"
	}
	return fmt.Sprintf(wrap, fmt.Sprintf("func(%s) (keys []reconcile.Request) { var all %sList; _ = %s.GetClient().List(%s, &all); "+
		"for _, o := range all.Items { keys = append(keys, reconcile.Request{NamespacedName: client.ObjectKey{Namespace: o.Namespace, Name: o.Name}}) }; return keys }",
		params, own, a.manager, ctx))
}
