"""From a track's descriptors to a name, or to none."""
