"""The command line. Each command is a function of a `Request`, listed in `tui.cli`."""
