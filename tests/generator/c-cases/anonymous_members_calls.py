import anonymous_members as lib

event = lib.event()
lib.event_fill(event)
assert event.code == b"\2"
assert event.pressure == 0.5
assert event.serial == 40
assert event.second.hi == b"\6"
