"""HDF5 and Lua cannot be used without their macros. Each does real work here, with no rules and no C."""

import pytest
from helpers import ada, assert_agrees_with_c, bindgen, left_out_of_ci, python

HDF5_IN_PYTHON = """
import ctypes
import hdf5 as h

count = (h.hsize_t * 1)(6)
file = h.H5Fcreate(b"numbers.h5", h.H5F_ACC_TRUNC, h.H5P_DEFAULT, h.H5P_DEFAULT)
space = h.H5Screate_simple(1, count, None)
properties = h.H5Pcreate(h.H5P_DATASET_CREATE)
assert h.H5Pset_chunk(properties, 1, (h.hsize_t * 1)(2)) >= 0
data = h.H5Dcreate2(file, b"squares", h.H5T_STD_I64BE, space, h.H5P_DEFAULT, properties, h.H5P_DEFAULT)
squares = (ctypes.c_int * 6)(*[n * n for n in range(6)])
assert h.H5Dwrite(data, h.H5T_NATIVE_INT, h.H5S_ALL, h.H5S_ALL, h.H5P_DEFAULT, squares) >= 0
assert min(h.H5Dclose(data), h.H5Pclose(properties), h.H5Sclose(space), h.H5Fclose(file)) >= 0
"""
HDF5_IN_ADA = """
with Interfaces.C; use Interfaces.C;
with Interfaces.C.Strings; use Interfaces.C.Strings;
with H5public_h; use H5public_h;
with H5Dpublic_h; use H5Dpublic_h;
with H5Fpublic_h; use H5Fpublic_h;
with H5Ipublic_h; use H5Ipublic_h;
with H5Ppublic_h; use H5Ppublic_h;
with H5Spublic_h; use H5Spublic_h;
with H5Tpublic_h; use H5Tpublic_h;
procedure Main is
   type Numbers is array (1 .. 6) of int;
   Squares    : aliased Numbers := (others => -1);
   Count      : aliased hsize_t := 6;
   Chunk      : aliased hsize_t := 0;
   Source     : constant hid_t := H5Fopen (New_String ("numbers.h5"), H5F_ACC_RDONLY, H5P_DEFAULT);
   Stored     : constant hid_t := H5Dopen2 (Source, New_String ("squares"), H5P_DEFAULT);
   Target     : constant hid_t := H5Fcreate (New_String ("copy.h5"), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
   Space      : constant hid_t := H5Screate_simple (1, Count'Access, null);
   Properties : constant hid_t := H5Pcreate (H5P_DATASET_CREATE);
   Copy       : constant hid_t :=
     H5Dcreate2 (Target, New_String ("copy"), H5T_IEEE_F64LE, Space, H5P_DEFAULT, Properties, H5P_DEFAULT);
begin
   pragma Assert (H5Pget_chunk (H5Dget_create_plist (Stored), 1, Chunk'Access) = 1 and then Chunk = 2);
   pragma Assert (H5Dread (Stored, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, Squares'Address) >= 0);
   pragma Assert (Squares = (0, 1, 4, 9, 16, 25));
   pragma Assert (H5Dwrite (Copy, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, Squares'Address) >= 0);
   pragma Assert (H5Dclose (Copy) >= 0 and then H5Fclose (Target) >= 0);
end Main;
"""
HDF5_COPY_IN_PYTHON = """
import ctypes
import hdf5 as h

data = h.H5Dopen2(h.H5Fopen(b"copy.h5", h.H5F_ACC_RDONLY, h.H5P_DEFAULT), b"copy", h.H5P_DEFAULT)
numbers = (ctypes.c_double * 6)()
assert h.H5Dread(data, h.H5T_NATIVE_DOUBLE, h.H5S_ALL, h.H5S_ALL, h.H5P_DEFAULT, numbers) >= 0
print(*numbers)
"""

LUA_IN_PYTHON = """
import lua as l

@l.lua_CFunction
def twice(state):
    l.lua_pushnumber(state, 2 * l.lua_tonumber(state, 1))
    return 1

state = l.luaL_newstate()
l.luaL_openlibs(state)
l.lua_register(state, b"twice", twice)
assert l.luaL_dostring(state, b"function describe(t) return t.name .. twice(t.f(5.25)) end") == 0
l.lua_getglobal(state, b"describe")
l.lua_newtable(state)
l.lua_pushstring(state, b"answer ")
l.lua_setfield(state, -2, b"name")
l.lua_pushcfunction(state, twice)
l.lua_setfield(state, -2, b"f")
assert l.lua_istable(state, -1) and l.lua_pcall(state, 1, 1, 0) == l.LUA_OK
assert l.lua_tostring(state, -1) == b"answer 21.0"
l.lua_pop(state, 1)
assert l.lua_gettop(state) == 0
assert l.luaL_dostring(state, b"error('no', 0)") == 1 and l.lua_tostring(state, -1) == b"no"
l.lua_close(state)
"""
LUA_IN_ADA = """
with Interfaces.C; use Interfaces.C;
with Interfaces.C.Strings; use Interfaces.C.Strings;
with lauxlib_h; use lauxlib_h;
with lua_h; use lua_h;
with lualib_h; use lualib_h;
procedure Main is
   function Twice (State : access lua_State) return int with Convention => C;
   function Twice (State : access lua_State) return int is
   begin
      lua_pushnumber (State, 2.0 * lua_tonumber (State, 1));
      return 1;
   end Twice;

   State  : constant access lua_State := luaL_newstate;
   Script : constant String := "function describe(t) return 'answer ' .. twice(t.f(5.25)) end";
begin
   luaL_openlibs (State);
   lua_register (State, New_String ("twice"), Twice'Unrestricted_Access);
   pragma Assert (luaL_dostring (State, New_String (Script)) = 0);
   pragma Assert (lua_getglobal (State, New_String ("describe")) = LUA_TFUNCTION);
   lua_newtable (State);
   lua_pushcfunction (State, Twice'Unrestricted_Access);
   lua_setfield (State, -2, New_String ("f"));
   pragma Assert (lua_pcall (State, 1, 1, 0) = LUA_OK);
   pragma Assert (Value (lua_tostring (State, -1)) = String'("answer 21.0"));
   lua_pop (State, 1);
   pragma Assert (lua_gettop (State) = 0);
   lua_close (State);
end Main;
"""


@pytest.fixture(scope="module")
def hdf5(tmp_path_factory):
    out = tmp_path_factory.mktemp("hdf5") / "out"
    bindgen("--header", "hdf5.h", "--pkg-config", "hdf5", "-o", out)
    return out


@pytest.fixture(scope="module")
def lua(tmp_path_factory):
    out = tmp_path_factory.mktemp("lua") / "out"
    headers = ("--header", "lua.h", "--header", "lauxlib.h", "--header", "lualib.h")
    bindgen(*headers, "--pkg-config", "lua5.4", "-o", out)
    return out


@left_out_of_ci
def test_hdf5_verifies(hdf5):
    assert_agrees_with_c(hdf5)


def test_each_language_reads_the_hdf5_file_that_the_other_has_written(hdf5, tmp_path):
    python(hdf5, HDF5_IN_PYTHON, cwd=tmp_path)
    ada(hdf5, tmp_path, HDF5_IN_ADA, cwd=tmp_path)
    assert python(hdf5, HDF5_COPY_IN_PYTHON, cwd=tmp_path).stdout == "0.0 1.0 4.0 9.0 16.0 25.0\n"


def test_lua_verifies(lua):
    assert_agrees_with_c(lua)


def test_python_runs_lua_and_is_called_back(lua):
    python(lua, LUA_IN_PYTHON)


def test_ada_runs_lua_and_is_called_back(lua, tmp_path):
    ada(lua, tmp_path, LUA_IN_ADA)
