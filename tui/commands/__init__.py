"""The command line. Each command is the module of its name, with a `run(request)`."""
