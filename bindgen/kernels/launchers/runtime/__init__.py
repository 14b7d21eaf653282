"""The start of every Python module that `bindgen build` writes.

../pasting.py pastes these files into one text, so they share one namespace with the user's kernels:

- Each opens with a comment, since a docstring would land in the middle of the module.
- Each import is one line. Those between the files are dropped, and the rest are of the standard library.
- A name that users do not need starts with an underscore.
- They use only the built-in names that ../pasting.py keeps kernels from taking.

Much of this code runs at each launch, so it makes few calls and few objects.
"""
