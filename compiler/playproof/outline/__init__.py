"""From syntax trees to plain blocks and fields: `use`, tables, curves and variants."""
