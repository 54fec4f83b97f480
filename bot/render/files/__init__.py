"""JSON, CSV and workbooks."""
