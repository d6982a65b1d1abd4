"""Pretrained language models, as both the site and ingest use them."""
