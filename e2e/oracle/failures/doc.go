// Package failures checks the three error rules against execution.
//
// Its test generates functions whose API calls fail, runs each on every input,
// and records the calls whose timeout ends in a return with no error and no
// requeue. The linter must report exactly those, apart from the calls that the
// generator has marked with one of the silent cases on the rules' pages.
// The linted source is the very source that runs.
//
//	go test ./oracle/failures -programs 5000 -seed 2
package failures
