package v1

type StatusReason string

const (
	StatusReasonNotFound StatusReason = "NotFound"
	StatusReasonInvalid  StatusReason = "Invalid"
)

type (
	GetOptions     struct{}
	CreateOptions  struct{}
	OwnerReference struct {
		Name, UID  string
		Controller *bool
	}
	Time       struct{}
	ObjectMeta struct {
		Name, Namespace, UID string
		Finalizers           []string
		OwnerReferences      []OwnerReference
		DeletionTimestamp    *Time
		Generation           int64
		Labels               map[string]string
	}
	Object interface {
		SetOwnerReferences([]OwnerReference)
		GetDeletionTimestamp() *Time
		GetGeneration() int64
		GetLabels() map[string]string
	}
)

func (*ObjectMeta) SetOwnerReferences([]OwnerReference) {}

func (m *ObjectMeta) GetDeletionTimestamp() *Time { return m.DeletionTimestamp }

func (m *ObjectMeta) GetGeneration() int64 { return m.Generation }

func (m *ObjectMeta) GetLabels() map[string]string { return m.Labels }

func (t *Time) IsZero() bool { return t == nil }

func NewControllerRef(owner Object, kind string) *OwnerReference { return nil }

func Now() Time { return Time{} }

func GetControllerOf(Object) *OwnerReference { return nil }
