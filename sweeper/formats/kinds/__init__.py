"""A module or package for each format. The registry lists their readers and writers."""
