"""From files to outlines: reading, `use`, tables, curves and variants."""
