// Package screen lays text out for a terminal: colour, wrapping, tables and redrawing in place.
package screen

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Style is an ANSI graphic rendition. The zero value is plain.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

type span struct {
	style Style
	text  string
}

// Text is part of a line, or all of it.
type Text []span

// Of styles a string. Control characters become spaces, since messages quote what users and servers wrote.
func (s Style) Of(text string) Text {
	if text == "" {
		return nil
	}
	return Text{{s, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)}}
}

// Format is Of with fmt.Sprintf.
func (s Style) Format(format string, args ...any) Text {
	return s.Of(fmt.Sprintf(format, args...))
}

// Join puts parts side by side.
func Join(parts ...Text) (joined Text) {
	for _, part := range parts {
		joined = append(joined, part...)
	}
	return joined
}

// Spaces is a gap.
func Spaces(n int) Text {
	return Plain.Of(strings.Repeat(" ", max(n, 0)))
}

// Width counts columns, at one for each character.
func (t Text) Width() (width int) {
	for _, s := range t {
		width += utf8.RuneCountInString(s.text)
	}
	return width
}

// String returns the text with no colour.
func (t Text) String() string {
	return t.render(false)
}

func (t Text) render(colour bool) string {
	var line strings.Builder
	for _, s := range t {
		if colour && s.style != Plain {
			line.WriteString("\x1b[" + string(s.style) + "m" + s.text + "\x1b[0m")
		} else {
			line.WriteString(s.text)
		}
	}
	return strings.TrimRight(line.String(), " ")
}

// kept is how much of its end a shortened name keeps: all of a Build ID's hash, which is what tells two apart.
const kept = 13

// Shorten takes the middle out of a text that is too wide.
func (t Text) Shorten(width int) Text {
	total := t.Width()
	if total <= width || width < 2 {
		return t
	}
	tail := min(kept, (width-1)*2/3)
	head := t.slice(0, width-1-tail)
	return Join(head, Faint.Of("…"), t.slice(total-tail, total))
}

func (t Text) slice(from, to int) (part Text) {
	for _, s := range t {
		runes := []rune(s.text)
		if start, end := max(from, 0), min(to, len(runes)); start < end {
			part = append(part, span{s.style, string(runes[start:end])})
		}
		from, to = from-len(runes), to-len(runes)
	}
	return part
}

// Count puts a number before a noun that takes an s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
