// Package rules embeds the pages in this folder, so that the documentation,
// "reconcilelint rules RULE" and each pass's Doc are one text.
// Other programs should call analyzer.Rules.
package rules
