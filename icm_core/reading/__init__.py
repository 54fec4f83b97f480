"""From what people type, paste and upload to a table and its terms. See docs/input.md."""
