// Package lint is one run of the rules over a repository, as the command and the
// language server make it: it loads the packages, each under its own settings,
// settles impacts across them, and sets aside what the settings hide.
package lint
