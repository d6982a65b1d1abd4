"""The wish reader's examples, and training it on them."""
