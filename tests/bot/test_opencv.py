"""OpenCV's own error for want of memory reaches a worker as Python's, so that it is told as a limit."""

import cv2
import pytest

from benchmarks.sample_maps import GridMap, saved
from bot.maps.reading import read_map
from bot.render.pictures import Chart, draw_chart, draw_map
from rules.core.maps.pictures import Map

JOBS = {
    "a chart": lambda: draw_chart(Chart("Gold", {})),
    "a game's map": lambda: draw_map(Map(title="World", alt_text="Nothing", size=(10, 10), shapes=[])),
    "an uploaded map": lambda: read_map(saved(GridMap().draw()), "map.png"),
}


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize(("code", "raised"), [(cv2.Error.StsNoMem, MemoryError), (cv2.Error.StsAssert, cv2.error)])
def test_only_running_out_of_memory_becomes_a_memory_error(monkeypatch, job, code, raised):
    def fail(*arguments, **options):
        error = cv2.error()
        error.code = code
        raise error

    for function in ("resize", "split"):
        monkeypatch.setattr(cv2, function, fail)
    with pytest.raises(raised):
        JOBS[job]()
