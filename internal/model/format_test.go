package model

import (
	"errors"
	"fmt"
	"slices"
	"testing"
)

func TestWrappedOperandsAgreesWithErrorf(t *testing.T) {
	a, b := errors.New("a"), errors.New("b")
	operands := []any{a, 3, b}
	for _, format := range []string{"%w", "%v %d %w", "%[3]w %[1]v", "%[2]d %w", "%v %*w", "%%w %v", "%+w %5d %-8.2w", "%[1]w%[3]w", "none"} {
		var want []int
		for i, operand := range operands {
			if err, ok := operand.(error); ok && errors.Is(fmt.Errorf(format, operands...), err) {
				want = append(want, i)
			}
		}
		if got := WrappedOperands(format); !slices.Equal(got, want) {
			t.Errorf("%q wraps %v, want %v", format, got, want)
		}
	}
}
