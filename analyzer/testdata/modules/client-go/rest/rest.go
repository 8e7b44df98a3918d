package rest

type (
	Request struct{}
	Result  struct{}
)

func (*Request) Error() error       { return nil }
func (*Request) Do() Result         { return Result{} }
func (Result) Error() error         { return nil }
func (Result) Raw() ([]byte, error) { return nil, nil }
