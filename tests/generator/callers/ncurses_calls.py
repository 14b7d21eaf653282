import curses_h

assert curses_h.keyname(curses_h.KEY_LEFT) == b"KEY_LEFT"
assert curses_h.NCURSES_VERSION in curses_h.curses_version()
