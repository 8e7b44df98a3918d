// Package settings reads .reconcilelint.yaml, and works out what holds for
// the package in a folder once flags or a plugin's settings have had their say.
package settings
