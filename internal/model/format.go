package model

import (
	"regexp"
	"strconv"
)

var verb = regexp.MustCompile(`%[-+# 0]*(?:\[(\d+)\])?(\*|\d*)(?:\.(\*|\d*))?(?:\[(\d+)\])?(.)`)

// WrappedOperands returns the indices, from 0, of the operands that the format of fmt.Errorf gives to %w.
func WrappedOperands(format string) []int {
	var wrapped []int
	next := 0
	for _, m := range verb.FindAllStringSubmatch(format, -1) {
		for _, part := range []int{1, 2, 3, 4} {
			if m[part] == "*" {
				next++
			} else if n, err := strconv.Atoi(m[part]); err == nil && (part == 1 || part == 4) {
				next = n - 1
			}
		}
		if m[5] == "w" {
			wrapped = append(wrapped, next)
		}
		if m[5] != "%" {
			next++
		}
	}
	return wrapped
}
