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
	Time           struct{}
	ObjectMeta     struct {
		OwnerReferences   []OwnerReference
		DeletionTimestamp *Time
	}
	Object interface {
		SetOwnerReferences([]OwnerReference)
		GetDeletionTimestamp() *Time
	}
)

func (*ObjectMeta) SetOwnerReferences([]OwnerReference) {}

func (m *ObjectMeta) GetDeletionTimestamp() *Time { return m.DeletionTimestamp }

func (t *Time) IsZero() bool { return t == nil }

func NewControllerRef(owner Object, kind string) *OwnerReference { return nil }
