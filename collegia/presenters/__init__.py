"""What pages, API routes and commands all show, with no view among it."""
