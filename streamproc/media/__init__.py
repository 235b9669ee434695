"""Files and photos in; upright, timed frames out."""
