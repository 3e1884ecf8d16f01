package screen

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	gap = 2
	// narrowest is the least that a table's column is shortened to.
	narrowest = 12
)

// Page collects lines that fit a width.
type Page struct {
	// Width is zero when nothing is to be wrapped or shortened.
	Width int
	Lines []Text
}

// Line adds one line, as it is.
func (p *Page) Line(parts ...Text) {
	p.Lines = append(p.Lines, Join(parts...))
}

// Fit adds one line, shortened if need be.
func (p *Page) Fit(parts ...Text) {
	p.Line(Join(parts...).Shorten(p.Width))
}

// Gap separates what follows from what came before, if anything did.
func (p *Page) Gap() {
	if n := len(p.Lines); n > 0 && p.Lines[n-1] != nil {
		p.Line()
	}
}

// Paragraph wraps prose after a lead, and indents its later lines by as much.
func (p *Page) Paragraph(lead Text, style Style, prose string) {
	for _, line := range fill(strings.Fields(prose), p.Width-lead.Width()) {
		p.Line(lead, style.Of(line))
		lead = Spaces(lead.Width())
	}
}

// Command adds a shell command. It is broken only before a flag, and with a backslash, so that it can be pasted.
func (p *Page) Command(lead Text, command string) {
	const continued = ` \`
	pieces := []string{command}
	if !strings.Contains(command, "'") && utf8.RuneCountInString(command) > p.Width-lead.Width() {
		pieces = strings.Split(strings.ReplaceAll(command, " -", "\x00-"), "\x00")
	}
	lines := fill(pieces, p.Width-lead.Width()-gap-len(continued))
	indent := Spaces(lead.Width() + gap)
	for i, line := range lines {
		if i < len(lines)-1 {
			line += continued
		}
		p.Line(lead, Cyan.Of(line))
		lead = indent
	}
}

// fill joins words into lines of at most width, or into one line if width is not positive.
func fill(words []string, width int) (lines []string) {
	for _, word := range words {
		last := len(lines) - 1
		if last >= 0 && (width <= 0 || utf8.RuneCountInString(lines[last]+word) < width) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Header is a table's first row.
func Header(titles ...string) []Text {
	row := make([]Text, len(titles))
	for i, title := range titles {
		row[i] = Faint.Of(title)
	}
	return row
}

// Table aligns rows. While they are too wide, it shortens the widest of the
// flexible columns. A row of one cell runs across all of them.
func (p *Page) Table(indent int, rows [][]Text, flexible ...int) {
	widths := columnWidths(rows)
	excess := indent - gap - p.Width
	for _, width := range widths {
		excess += width + gap
	}
	for ; p.Width > 0 && excess > 0 && len(flexible) > 0; excess-- {
		if widest := slices.MaxFunc(flexible, func(a, b int) int { return widths[a] - widths[b] }); widths[widest] > narrowest {
			widths[widest]--
		}
	}
	for _, row := range rows {
		if len(row) == 1 {
			p.Fit(Spaces(indent), row[0])
			continue
		}
		line, pending := Text(nil), indent
		for i, cell := range row {
			if cell = cell.Shorten(widths[i]); len(cell) > 0 {
				line, pending = Join(line, Spaces(pending), cell), 0
			}
			if widths[i] > 0 {
				pending += widths[i] - cell.Width() + gap
			}
		}
		p.Line(line)
	}
}

func columnWidths(rows [][]Text) (widths []int) {
	for _, row := range rows {
		if len(row) == 1 {
			continue
		}
		widths = append(widths, make([]int, max(len(row)-len(widths), 0))...)
		for i, cell := range row {
			widths[i] = max(widths[i], cell.Width())
		}
	}
	return widths
}

// Diff adds a unified diff.
func (p *Page) Diff(indent int, unified string) {
	styles := map[byte]Style{'+': Green, '-': Red, '@': Faint}
	for line := range strings.Lines(unified) {
		p.Line(Spaces(indent), styles[line[0]].Of(strings.TrimSuffix(line, "\n")))
	}
}

// String returns the page with no colour.
func (p *Page) String() string {
	return p.render(false, "\n")
}

func (p *Page) render(colour bool, lineEnd string) string {
	var text strings.Builder
	for _, line := range p.Lines {
		text.WriteString(line.render(colour) + lineEnd)
	}
	return text.String()
}
