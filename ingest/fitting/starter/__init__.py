"""What the Booking.com reviews taught, so that a small file is read as well as a large one."""
