"""Markdown tables and the chart."""
import math
from xml.sax.saxutils import escape

COLOURS = {"rcc": "#0b57d0", "rcsh": "#7cacf8", "plan9port": "#444746", "9base": "#8e918f",
           "Debian rc": "#c4c7c5", "dash": "#b35900", "bash": "#e8913a", "ksh93": "#f6c792"}


def figure(number):
    """Three significant digits, or all of the whole ones."""
    return f"{number:,.{max(0, 2 - math.floor(math.log10(number)))}f}"


def milliseconds(trial):
    return figure(trial.seconds * 1000)


def ratio(trial, base):
    return figure(trial.seconds / base.seconds)


def table(title, header, rows):
    print(f"### {title}\n")
    for row in [header, ["---", *["---:"] * (len(header) - 1)], *rows]:
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def chart(results):
    """An SVG of {workload: {shell: Trial}}: a group of bars for each workload, on a log scale."""
    left, right, top, bar, gap = 80, 740, 56, 8, 12
    times = [trial.seconds * 1000 for group in results.values() for trial in group.values()]
    low, high = math.ceil(math.log10(min(times))) - 1, math.ceil(math.log10(max(times)))
    shells = list(next(iter(results.values())))
    step = bar * len(shells) + gap
    bottom = top + step * len(results)

    def x(time):
        return round(left + (right - left) * (math.log10(time) - low) / (high - low), 1)

    def text(x, y, words, anchor="start", size=12):
        return (f'<text x="{x}" y="{y}" text-anchor="{anchor}" font-size="{size}">'
                f"{escape(words)}</text>")

    def box(x, y, width, height, colour):
        return f'<rect x="{x}" y="{y}" width="{width:.1f}" height="{height}" fill="{colour}"/>'

    shapes = [box(0, 0, 800, bottom + 30, "white"),
              text(left, 18, "Median time on a log scale: shorter is faster", size=14)]
    for index, shell in enumerate(shells):
        at = left + 84 * index
        shapes += [box(at, 31, 10, 10, COLOURS[shell]), text(at + 14, 40, shell)]
    for time in (10 ** power for power in range(low, high + 1)):
        shapes += [box(x(time), top - 4, 1, bottom - top, "#e3e3e3"),
                   text(x(time), bottom + 12, f"{time:,} ms", "middle")]
    for row, (workload, group) in enumerate(results.items()):
        shapes.append(text(left - 8, top + row * step + (step - gap) // 2 + 4, workload, "end"))
        for index, (shell, trial) in enumerate(group.items()):
            y, end = top + row * step + index * bar, x(trial.seconds * 1000)
            shapes += [box(left, y, end - left, bar - 1, COLOURS[shell]),
                       text(end + 3, y + bar - 1, milliseconds(trial), size=8)]
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 {bottom + 30}" '
                      'font-family="sans-serif">', *shapes, "</svg>\n"])
