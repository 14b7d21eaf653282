import cl

# The loader answers this itself, with no device.
assert cl.clRetainContext(None) == cl.CL_INVALID_CONTEXT
