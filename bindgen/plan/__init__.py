"""Settles every name and type once, scope by scope, for the templates to lay out."""
