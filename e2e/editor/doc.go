// Package editor tests the language server in a real, headless Neovim.
package editor
