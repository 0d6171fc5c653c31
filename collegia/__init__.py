"""The site: settings, pages, commands and the processes that serve them."""
