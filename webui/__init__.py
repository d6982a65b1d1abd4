"""The site: pages and the JSON API."""
