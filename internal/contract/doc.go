// Package contract is the pass that the rules require. It builds SSA for the
// packages that can matter, walks each function after its callees, and carries
// what it learns to other packages as facts.
package contract
