"""What a hotel's owner is shown, on the site and by `analyze` alike."""
