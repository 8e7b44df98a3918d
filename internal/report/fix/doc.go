// Package fix works out what the suggested fixes of findings do to files.
package fix
