// Package carrier finds the types in which a package carries its Results.
//
// It goes by the code that converts them, and never by a name. It reads syntax,
// since the answer decides how values are laid out, and so must be known before
// any function is walked. For the same reason only the package that declares
// a type can make a carrier of it.
package carrier
