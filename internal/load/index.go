package load

import "strings"

// withoutIndex returns the environment that makes go list read every file.
func (q *query) withoutIndex() []string {
	return []string{"GODEBUG=" + strings.TrimPrefix(q.env["GODEBUG"]+",goindex=0", ",")}
}
