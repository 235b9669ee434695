"""Measurements of speed and accuracy, beside the baseline. They need `../shared`."""
