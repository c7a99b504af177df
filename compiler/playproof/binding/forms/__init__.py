"""Forms: how a field's value is read. A model names one in each field's `Annotated` type."""
