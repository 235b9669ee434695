"""Limits for the files of an archive, whatever they hold."""

MAX_PIXEL_ASPECT = 4
"""Anamorphic video reaches 32:11. A pixel wider or taller than this is a wrong tag, and is taken for square."""
DECODER_PIXELS_MARGIN = 1.1
"""Decoders pad a picture, so their own limit is this much over `MAX_VIDEO_PIXELS`."""
MOST_STALLS = 3
"""When this many of a file's stretches have hung, its others wait for the next run."""
DATE_SEARCH_PICTURES, DATE_SEARCH_BYTES = 50, 16_384
"""A recording's date is looked for in its first pictures, and so far into each, or into a header."""
