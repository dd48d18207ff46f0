"""The activities of racing: against a ghost, and live as the guest of a server."""
