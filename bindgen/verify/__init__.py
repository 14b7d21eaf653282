"""Holds the files of a snapshot against the C compiler. Every expected fact comes from gcc.

`compare` has the whole job. It gets its facts in three ways:

- Types are `described` by gcc and GNAT in their debugging information, and by ctypes, for a `comparison`.
- Values and layouts are `questions`, which a probe, a small program in each language, answers.
- How values travel shows in real `calls`, which reach a `stand_in` for the library.
"""
