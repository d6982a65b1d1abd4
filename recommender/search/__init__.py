"""From wishes and an area to ranked hotels, each with its reasons."""
