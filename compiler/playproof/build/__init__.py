"""Takes entries through the pipeline, and joins their results."""
