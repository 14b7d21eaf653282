import git2

assert git2.git_libgit2_init() == 1
name = git2.git_oid()
assert git2.git_odb_hash(name, b"hello", 5, git2.GIT_OBJECT_BLOB) == 0
assert git2.git_oid_streq(name, b"b6fc4c620b67d95f953a5c1c1230aaab5db5a1b0") == 0
