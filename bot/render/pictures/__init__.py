"""Maps and charts as PNG files that read well on a phone. Pure, and safe to call from any thread.

NumPy and OpenCV are loaded only when something is drawn, which a worker does and the bot itself does not.
"""

from bot.render.pictures.chart import Chart
from rules.core.maps.pictures import Map

__all__ = ["Chart", "draw_chart", "draw_map"]


def draw_map(map: Map) -> bytes:
    from bot.render.pictures import maps

    return maps.draw_map(map)


def draw_chart(chart: Chart) -> bytes:
    from bot.render.pictures import plot

    return plot.draw_chart(chart)
