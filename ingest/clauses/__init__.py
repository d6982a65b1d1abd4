"""Stage 2: split texts into clauses."""
