package v1

type StatusReason string

const (
	StatusReasonNotFound StatusReason = "NotFound"
	StatusReasonInvalid  StatusReason = "Invalid"
)

type (
	GetOptions     struct{}
	CreateOptions  struct{}
	OwnerReference struct{}
	ObjectMeta     struct{ OwnerReferences []OwnerReference }
	Object         interface{ SetOwnerReferences([]OwnerReference) }
)

func (*ObjectMeta) SetOwnerReferences([]OwnerReference) {}

func NewControllerRef(owner Object, kind string) *OwnerReference { return nil }
