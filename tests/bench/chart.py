"""A bar chart as SVG, on its own background so that it reads in light and dark themes."""

WIDTH, LEFT, LONGEST_BAR, ROW, TOP = 640, 130, 440, 30, 44


def write_chart(path, microseconds, highlighted):
    height = TOP + ROW * len(microseconds) + 8
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}"'
        ' font-family="sans-serif" font-size="14" fill="#222">',
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
        '<text x="10" y="24" font-weight="bold">Server CPU per action, in µs</text>',
    ]
    for row, (title, value) in enumerate(sorted(microseconds.items(), key=lambda item: item[1])):
        y = TOP + ROW * row
        length = LONGEST_BAR * value / max(microseconds.values())
        colour = "#b8402a" if title == highlighted else "#9aa5ad"
        lines += [
            f'<text x="{LEFT - 8}" y="{y + 15}" text-anchor="end">{title}</text>',
            f'<rect x="{LEFT}" y="{y}" width="{length:.1f}" height="20" fill="{colour}"/>',
            f'<text x="{LEFT + length + 6:.1f}" y="{y + 15}">{value:.0f}</text>',
        ]
    path.write_text("\n".join([*lines, "</svg>\n"]))
