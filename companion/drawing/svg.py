"""Renders a drawing as SVG, for the pages."""

from companion.drawing.vector import SIZE, Drawing, Shape


def svg(drawing: Drawing) -> str:
    frame = f'viewBox="0 0 {SIZE} {SIZE}" stroke-linecap="round" stroke-linejoin="round"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{"".join(map(_element, drawing))}</svg>'


def _element(shape: Shape) -> str:
    data = "".join(
        command + " ".join(f"{x:.1f} {y:.1f}" for x, y in points) for command, points in shape.path
    )
    stroke = f' stroke="{shape.stroke}" stroke-width="{shape.width:.2f}"' if shape.stroke else ""
    return f'<path d="{data}" fill="{shape.fill or "none"}"{stroke}/>'
