package directive

import (
	"example.com/operator/helper"
)

func suppressed() {
	helper.Wait() //reconcilelint:ignore discardedresult best effort

	//reconcilelint:ignore discardedresult best effort
	helper.Wait()

	//reconcilelint:ignore discardedresult -strict would need this
	helper.Never()

	helper.Wait() //nolint:reconcilelint
}

//reconcilelint:ignore discardedresult all of these are best effort
func whole() {
	helper.Wait()
	helper.Wait()
}

func faults() {
	/* want `directive suppresses no finding of lostrequeue` */ //reconcilelint:ignore lostrequeue the wrong rule
	helper.Wait()                                               // want `is discarded`

	/* want `unknown rule "lostrequeu"` */ //reconcilelint:ignore lostrequeu misspelt

	/* want `reason.* \(directive\)` */ //reconcilelint:ignore discardedresult
	helper.Wait()                       // want `is discarded`
}
