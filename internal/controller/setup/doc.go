// Package setup reads the code that sets controllers up.
//
// Each function gets a [Wiring]: the calls that it makes on builders and
// controllers, with their arguments as terms that may name its parameters.
// A caller takes over its callees' wirings and fills the parameters in, so a
// chain is followed through helpers, also those of other packages. The wirings
// of the functions that nothing in the package calls make its controllers.
//
// The workers of client-go have no such calls. They are tied to their
// informers by the queue that both use.
package setup
