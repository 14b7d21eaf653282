"""The idiomatic Ada layer, which a snapshot has in ada/host."""
