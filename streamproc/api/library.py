"""`Library`: everything that the commands and the web page do, gathered from a module for each topic.

Each method imports what it needs, so that `find` never waits for NumPy, FFmpeg or OpenVINO.
"""

from streamproc.api.browsing import Browsing
from streamproc.api.exporting import Exporting
from streamproc.api.forgetting import Forgetting
from streamproc.api.indexing import Indexing
from streamproc.api.recognisers import Recognisers
from streamproc.api.watching import Watching


class Library(Indexing, Watching, Browsing, Forgetting, Exporting, Recognisers):
    """The people and the indexed footage in one folder.

    It holds nothing open between calls, so threads and programs may share the folder.

    Args:
        folder: Default: `STREAMPROC_DATA`, else the user's data folder. Made when first written to.
        models: A folder with the model files. Default: `STREAMPROC_MODELS`, else they are downloaded once.
        method, features, similarity, views: The recogniser. The first call that needs names switches
            the library to it, and the library remembers. What is not given stays as it is.
        detector: The detector for the files that are read from now on.
        decoder, device: The hardware that decodes video, as in `cuda`, and that runs the networks, as in `GPU`.
            Default: `STREAMPROC_DECODER` and `STREAMPROC_DEVICE`, else the processor.
    """
