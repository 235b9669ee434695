"""The numbers of photos. docs/how-it-works.md gives the methods."""

MAX_PIXELS = 150_000_000
"""Above phones' 108-megapixel modes and panoramas; such a photo takes up to 1 GB to read."""
SCAN_PIXELS = 750_000
"""A photo is scanned at this area, whatever its shape. That finds faces from about a 70th of its length."""
CROWD_FACE_PX, CLOSE_SCAN_PIXELS = 16, 2_000_000
"""A face this small in that scan suggests smaller ones, as in a crowd: the photo is scanned again, at this area."""
LARGE_FACE_PX, COARSE_SCAN_PX = 200, 128
"""A face over this size in that scan may be found in parts. So a photo over twice this long is first scanned for
such faces, at this length."""
