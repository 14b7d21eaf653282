"""The idiomatic Python layer: the modules *_api and errors."""
