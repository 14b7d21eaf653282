"""Failures that reach the user as one message, with no traceback."""


class BindgenError(Exception):
    exit_status = 1


class InputError(BindgenError):
    """Bad usage or bad input. The message names the cause and the cure."""

    exit_status = 2


class JobError(BindgenError):
    """The input was understood, but a step of the work failed."""
