"""The language server: the same compiler as `check`, reading an editor's unsaved buffers."""
