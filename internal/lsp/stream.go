package lsp

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"sync"

	"github.com/creachadair/jrpc2"
	"github.com/creachadair/jrpc2/channel"
)

const maxMessage = 32 << 20

// A stream is the protocol's framing. It does its own reading, because the
// library allocates whatever length a header claims, and gives up at a bad one.
type stream struct {
	in *bufio.Reader

	mu  sync.Mutex
	out channel.Channel
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }

func newStream(in io.Reader, out io.Writer) *stream {
	return &stream{in: bufio.NewReader(in), out: channel.Header("")(nil, nopCloser{out})}
}

func (s *stream) Close() error { return nil }

func (s *stream) Send(msg []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.out.Send(msg)
}

// contentLength is not anchored at the start, so that it is found after the body of a message that was refused.
var contentLength = regexp.MustCompile(`(?i)content-length:[ \t]*(\S*)\s*$`)

// Recv returns the next message that can be read, and answers the others with an error.
func (s *stream) Recv() ([]byte, error) {
	for lost := false; ; lost = true {
		length, err := s.readHeader(lost)
		if err != nil {
			return nil, err
		}
		if n, err := strconv.ParseUint(length, 10, 64); err == nil && n <= maxMessage {
			body := make([]byte, n)
			if _, err := io.ReadFull(s.in, body); err != nil {
				return nil, io.EOF
			}
			return body, nil
		}
		const refusal = `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":"a message needs a Content-Length of at most %d"}}`
		if err := s.Send(fmt.Appendf(nil, refusal, jrpc2.InvalidRequest, maxMessage)); err != nil {
			return nil, err
		}
	}
}

// readHeader returns the Content-Length of the next header. If lost, it skips all that comes before one.
func (s *stream) readHeader(lost bool) (length string, err error) {
	var line []byte
	for started := false; ; line = line[:0] {
		for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
			var more []byte
			more, err = s.in.ReadSlice('\n')
			line = append(line[max(0, len(line)-64):], more...) // only its end matters
		}
		switch m := contentLength.FindSubmatch(line); {
		case err != nil:
			return "", err
		case m != nil:
			length, started = string(m[1]), true
		case len(bytes.TrimSpace(line)) > 0:
			started = started || !lost
		case started:
			return length, nil
		}
	}
}
