"""From review files to published scores. `pipeline.py` lists the steps."""
