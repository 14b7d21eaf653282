import ctypes

import sqlite3_h as sqlite

rows = []


@sqlite.sqlite3_callback
def note_row(_user_data, _count, values, _names):
    rows.append(ctypes.string_at(values[0]))
    return 0


database = ctypes.POINTER(sqlite.sqlite3)()
assert sqlite.sqlite3_open(b":memory:", ctypes.byref(database)) == sqlite.SQLITE_OK
query = b"select 6 * 7 union select 43"
assert sqlite.sqlite3_exec(database, query, note_row, None, None) == sqlite.SQLITE_OK
assert rows == [b"42", b"43"]
