"""Finding the nouns that guests use, then clustering and naming them."""
