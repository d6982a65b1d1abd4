"""The built-in sample: invented hotels with planted strengths and weaknesses."""
