"""Replies as data, and their wording, tables and charts. Nothing here knows Discord's API."""
