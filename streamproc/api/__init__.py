"""The public Python API. Import it from `streamproc`."""
