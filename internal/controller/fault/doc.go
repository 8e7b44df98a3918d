// Package fault sets what a controller's passes wait for against what wakes it.
//
// It finds the waits that nothing ends, the watches that cannot work, and the retries
// and passes that never end. Each needs evidence in the controller's notes or watches:
// to read a kind without watching it is no fault.
package fault
