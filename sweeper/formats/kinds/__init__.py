"""One module for each format. Each ends with its ``FORMAT``, which the registry lists."""
