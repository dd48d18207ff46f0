"""One function for each command. It takes the session and the rest of the line."""
