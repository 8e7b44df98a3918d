// Package direct checks the error rules, and requeues in carriers, against execution.
//
// Its tests generate functions, run each on every input, and record the calls
// whose timeout or requeue ends in a return with no error and no requeue. The
// linter must report exactly those, apart from the calls that the generator has
// marked with one of the silent cases on the rules' pages. The linted source is
// the very source that runs.
//
//	go test ./oracle/direct -programs 5000 -seed 2
package direct
