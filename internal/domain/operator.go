package domain

import (
	"cmp"
	"go/token"
	"strconv"
)

// Negate returns the comparison that holds when op does not, or token.ILLEGAL if op is none.
func Negate(op token.Token) token.Token {
	switch op {
	case token.EQL:
		return token.NEQ
	case token.NEQ:
		return token.EQL
	case token.LSS:
		return token.GEQ
	case token.GEQ:
		return token.LSS
	case token.GTR:
		return token.LEQ
	case token.LEQ:
		return token.GTR
	}
	return token.ILLEGAL
}

// Relate returns what two values of l must fit if "x op y" holds. Nothing fits them if it cannot.
func (l Leaf) Relate(op token.Token, x, y Value) (wantX, wantY Value) {
	if a, err := strconv.ParseInt(x.Is, 10, 64); err == nil {
		if b, err := strconv.ParseInt(y.Is, 10, 64); err == nil {
			if Ordered(op, cmp.Compare(a, b)) {
				wantX.May, wantY.May = x.May, y.May
			}
			return wantX, wantY
		}
	}
	if y.Is == "1" && (op == token.GEQ || op == token.LSS) { // n >= 1 is n > 0
		wantX, _ = l.Relate(map[token.Token]token.Token{token.GEQ: token.GTR, token.LSS: token.LEQ}[op], x, ZeroValue)
		return wantX, PositiveValue
	}

	// Two values of one sign can be in any order, unless the sign is all there is to them.
	exact := Zero
	if l.Class == BoolLeaf || l.Class == RequeueLeaf {
		exact |= Positive
	}
	order := [...]Signs{Negative, Zero, Positive}
	for i, a := range order {
		for j, b := range order {
			if x.May&a != 0 && y.May&b != 0 && (Ordered(op, i-j) || a == b && a&exact == 0) {
				wantX.May |= a
				wantY.May |= b
			}
		}
	}
	switch op {
	case token.EQL:
		wantX.Is, wantY.Is = y.Is, x.Is
	case token.NEQ:
		wantX.Not, wantY.Not = y.Is, x.Is
	}
	return wantX, wantY
}

// Ordered reports whether "x op y" holds when x-y has the sign of diff.
func Ordered(op token.Token, diff int) bool {
	switch op {
	case token.EQL:
		return diff == 0
	case token.LSS:
		return diff < 0
	case token.GTR:
		return diff > 0
	}
	return !Ordered(Negate(op), diff)
}

// Compute returns "x op y", and false if nothing is known of that. It knows only that zero stays zero when scaled,
// that a count which has gone up does not, and that the index of a range loop, which starts at -1, is zero in its first turn.
func Compute(op token.Token, x, y Value) (Value, bool) {
	switch {
	case op == token.MUL && (x.May == Zero || y.May == Zero), op == token.QUO && x.May == Zero:
		return ZeroValue, true
	case op != token.ADD:
	case x.May == Zero && y.May == Zero, x.Is == "-1" && y.Is == "1":
		return ZeroValue, true
	case (x.May|y.May)&Negative == 0 && (x.May == Positive || y.May == Positive):
		return PositiveValue, true
	}
	return Value{}, false
}
