// Package revision shows a repository as it was at a commit, without touching its work tree or its index.
package revision
