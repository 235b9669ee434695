"""Measuring recognisers: protocols, figures and plots."""
