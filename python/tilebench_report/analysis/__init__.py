"""The statistics. Nothing here knows how a result is shown."""
