"""One function for each command. It takes the session and the parsed argument."""
