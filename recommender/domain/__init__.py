"""The traveller's world, with no database: reviews, aspects, places, months and words."""
