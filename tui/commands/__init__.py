"""The commands other than the app: one module each, with a `run(request)`."""
