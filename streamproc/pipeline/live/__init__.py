"""Watching cameras. Readers turn streams into reports; the recorder turns reports into events and stored tracks."""
