package screen

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// Screen is where pages go: a terminal, or a pipe.
type Screen struct {
	Out io.Writer
	// Size returns a terminal's columns and rows. It is nil for a pipe.
	Size   func() (width, height int)
	Colour bool
	// drawn is what the next Redraw replaces.
	drawn []Text
}

// New finds out whether out is a terminal.
func New(out io.Writer) *Screen {
	file, ok := out.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return &Screen{Out: out}
	}
	return &Screen{Out: out, Colour: os.Getenv("NO_COLOR") == "", Size: func() (int, int) {
		if width, height, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width, height
		}
		return 80, 24
	}}
}

// IsTerminal reports whether Redraw can be used.
func (s *Screen) IsTerminal() bool {
	return s.Size != nil
}

// Page starts a page of the screen's width.
func (s *Screen) Page() *Page {
	if !s.IsTerminal() {
		return &Page{}
	}
	width, _ := s.Size()
	// A line that fills the last column would lose its last character to the erasure that follows it.
	return &Page{Width: width - 1}
}

// Print writes a page in full, in place of the one that Redraw left.
func (s *Screen) Print(page *Page) error {
	text := page.render(s.Colour, "\n")
	if s.drawn != nil {
		text = s.over(page)
	}
	s.drawn = nil
	_, err := io.WriteString(s.Out, text)
	return err
}

// Redraw writes a page over the last one. It leaves out what would scroll, since the cursor cannot go back there.
func (s *Screen) Redraw(page *Page) error {
	width, height := s.Size()
	shown := &Page{Lines: page.Lines}
	if rows(shown.Lines, width) >= height {
		for len(shown.Lines) > 0 && rows(shown.Lines, width) > height-2 {
			shown.Lines = shown.Lines[:len(shown.Lines)-1]
		}
		shown.Lines = append(shown.Lines[:len(shown.Lines):len(shown.Lines)], Faint.Format("… and %d more lines", len(page.Lines)-len(shown.Lines)))
	}
	text := s.over(shown)
	s.drawn = shown.Lines
	_, err := io.WriteString(s.Out, text)
	return err
}

// over writes each line over the one drawn before, and then trims: clearing first would flicker.
func (s *Screen) over(page *Page) string {
	return s.home() + page.render(s.Colour, "\x1b[K\n") + "\x1b[J"
}

// home moves the cursor to the start of what was drawn.
func (s *Screen) home() string {
	if len(s.drawn) == 0 {
		return ""
	}
	width, _ := s.Size()
	return fmt.Sprintf("\r\x1b[%dA", rows(s.drawn, width))
}

func rows(lines []Text, width int) (count int) {
	for _, line := range lines {
		count += 1 + max(line.Width()-1, 0)/width
	}
	return count
}
