with Interfaces.C; use Interfaces.C;
with Interfaces.C.Strings;
with git2_global_h; use git2_global_h;
with git2_odb_h; use git2_odb_h;
with git2_oid_h; use git2_oid_h;
with git2_types_h;

procedure Main is
   Content : constant String := "hello";
   Name    : aliased git_oid;
begin
   pragma Assert (git_libgit2_init = 1);
   pragma Assert (git_odb_hash (Name'Access, Content'Address, 5, git2_types_h.GIT_OBJECT_BLOB) = 0);
   pragma Assert (git_oid_streq (Name'Access, Strings.New_String ("b6fc4c620b67d95f953a5c1c1230aaab5db5a1b0")) = 0);
end Main;
