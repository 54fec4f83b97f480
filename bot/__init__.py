"""The Discord bot and the icm-bot command. docs/architecture.md is the map."""
