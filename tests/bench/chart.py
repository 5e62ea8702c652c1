"""A bar chart as SVG, on its own background so that it reads in light and dark themes."""

WIDTH, LEFT, LONGEST_BAR, ROW = 640, 130, 440, 26


def write_chart(path, loads, highlighted):
    """`loads` has the µs of each server, for each rate."""
    lines, y = [], 0
    for rate, costs in loads.items():
        y += ROW
        heading = f"Server CPU per action in µs, at {rate:,} actions a second"
        lines.append(f'<text x="10" y="{y}" font-weight="bold">{heading}</text>')
        y += ROW // 2
        for title, value in sorted(costs.items(), key=lambda item: item[1]):
            length = LONGEST_BAR * value / max(costs.values())
            colour = "#b8402a" if title == highlighted else "#9aa5ad"
            lines += [
                f'<text x="{LEFT - 8}" y="{y + 15}" text-anchor="end">{title}</text>',
                f'<rect x="{LEFT}" y="{y}" width="{length:.1f}" height="20" fill="{colour}"/>',
                f'<text x="{LEFT + length + 6:.1f}" y="{y + 15}">{value:.0f}</text>',
            ]
            y += ROW
    opening = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 8}" width="{WIDTH}"'
        ' font-family="sans-serif" font-size="14" fill="#222">',
        f'<rect width="{WIDTH}" height="{y + 8}" fill="#fff"/>',
    ]
    path.write_text("\n".join([*opening, *lines, "</svg>\n"]))
