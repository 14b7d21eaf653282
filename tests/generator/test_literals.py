"""C's constants as Ada literals."""

from helpers import ada, bind


def test_a_string_that_starts_with_many_quotes(tmp_path):
    text = '{"a":"b","c":"d","e":"f","name":"a value that fills the first line"}'
    in_c = text.replace('"', '\\"')
    snapshot = bind(tmp_path, f'#define JSON "{in_c}"\n')
    main = "with Ada.Text_IO, lib_h; procedure Main is begin Ada.Text_IO.Put_Line (lib_h.JSON); end;"
    assert ada(snapshot, tmp_path, main).stdout == f"{text}\0\n"
