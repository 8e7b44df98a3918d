package load

import "bytes"

// strip removes from Go source what its declarations' types do not depend on:
// comments, function bodies and the elements of composite literals. That is
// most of it, and skipping it here is many times cheaper than parsing it.
//
// Lines keep their numbers. The result overwrites src.
func strip(src []byte) []byte {
	var (
		out   = src[:0]
		depth int   // of the braces that are kept
		sized []int // depths at which a [...]T awaits its elements, which give its length
	)
	for i := 0; i < len(src); {
		end := i + 1
		switch src[i] {
		case '"', '\'', '`':
			end = skipLiteral(src, i)
		case '/':
			end = skipComment(src, i)
			if text := src[i:end]; len(text) > 1 && !isDirective(text) {
				out, i = appendNewlines(append(out, ' '), text[1:]), end
				continue
			}
		case '.':
			if bytes.HasPrefix(src[i:], []byte("...")) && bytes.HasSuffix(trimSpace(out), []byte("[")) {
				sized = append(sized, depth)
			}
		case '}':
			depth--
		case '{':
			switch last := len(sized) - 1; {
			case endsInWord(out, "struct") || endsInWord(out, "interface"):
			case last >= 0 && sized[last] == depth:
				sized = sized[:last]
			default:
				end = skipBraces(src, i)
				if end < 0 {
					return append(out, src[i:]...) // for the parser to explain
				}
				out = appendNewlines(append(out, '{'), src[i+1:end])
				out, i = append(out, '}'), end
				continue
			}
			depth++
		default:
			for end < len(src) && !isSpecial(src[end]) && src[end] != '.' {
				end++
			}
		}
		out, i = append(out, src[i:end]...), end
	}
	return out
}

// isSpecial reports whether c is a brace or can start something that hides one.
func isSpecial(c byte) bool {
	const special = 1<<'"' | 1<<'\'' | 1<<'/'
	if c < 64 {
		return uint64(special)>>c&1 != 0
	}
	return c == '{' || c == '}' || c == '`'
}

// skipBraces returns the end of the block that opens at src[i], or -1.
func skipBraces(src []byte, i int) int {
	for depth := 0; i < len(src); {
		switch src[i] {
		case '"', '\'', '`':
			i = skipLiteral(src, i)
		case '/':
			i = skipComment(src, i)
		case '{':
			depth++
			i++
		case '}':
			i++
			if depth--; depth == 0 {
				return i
			}
		default:
			for i++; i < len(src) && !isSpecial(src[i]); {
				i++
			}
		}
	}
	return -1
}

// skipLiteral returns the end of the string or rune that starts at src[i].
func skipLiteral(src []byte, i int) int {
	quote := src[i]
	if quote == '`' {
		return after(src, i+1, "`")
	}
	for i++; i < len(src); i++ {
		switch src[i] {
		case quote, '\n':
			return i + 1
		case '\\':
			i++
		}
	}
	return len(src)
}

// skipComment returns the end of the comment, or else the slash, at src[i].
func skipComment(src []byte, i int) int {
	switch {
	case bytes.HasPrefix(src[i:], []byte("//")):
		return after(src, i+2, "\n")
	case bytes.HasPrefix(src[i:], []byte("/*")):
		return after(src, i+2, "*/")
	}
	return i + 1
}

// after returns the end of the first sep at or after src[i], or else of src.
func after(src []byte, i int, sep string) int {
	if j := bytes.Index(src[i:], []byte(sep)); j >= 0 {
		return i + j + len(sep)
	}
	return len(src)
}

// isDirective reports whether a comment sets the language version or positions.
func isDirective(comment []byte) bool {
	return bytes.HasPrefix(comment, []byte("//go:build")) || bytes.HasPrefix(comment[2:], []byte("line "))
}

// appendNewlines appends the newlines of text, which may overlap the space after out.
func appendNewlines(out, text []byte) []byte {
	for range bytes.Count(text, []byte("\n")) {
		out = append(out, '\n')
	}
	return out
}

func endsInWord(text []byte, word string) bool {
	rest, ok := bytes.CutSuffix(trimSpace(text), []byte(word))
	if !ok || len(rest) == 0 {
		return ok
	}
	c := rest[len(rest)-1]
	inWord := c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
	return !inWord
}

func trimSpace(text []byte) []byte {
	return bytes.TrimRight(text, " \t\r\n")
}
