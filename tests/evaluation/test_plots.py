import io

import pytest
from PIL import Image

from streamproc.evaluation.plots import bars, curves

PLOTS = {
    "curves": lambda text: curves({text: ([1, 2], [0, 1]), "b": ([1], [1])}, title="", x_label="", y_label=""),
    "groups": lambda text: bars([text, "b"], {"a": [0.5, None]}, title="", y_label=""),
    "title": lambda text: bars(["a"], {"a": [0.5]}, title=text, y_label=""),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("plot", PLOTS.values(), ids=PLOTS)
def test_text_is_drawn_as_it_is(plot):
    # Matplotlib would refuse this as a formula, and hide a label that starts with an underscore.
    png = plot(r"_$\nothing^$ 漢")
    assert Image.open(io.BytesIO(png)).format == "PNG"
    assert png != plot(r"_$\other^$ 漢")
