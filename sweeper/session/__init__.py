"""What a typed line does. Every front end goes through :func:`dispatch.dispatch`."""
