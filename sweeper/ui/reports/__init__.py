"""What the subcommands that play no game print, as text and as JSON."""
