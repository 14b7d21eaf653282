"""The command line. Each command imports its own layers when it runs, to start quickly."""
