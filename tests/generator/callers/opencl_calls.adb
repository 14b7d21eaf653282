with cl_cl_h; use cl_cl_h;

procedure Main is
begin
   --  The loader answers this itself, with no device.
   pragma Assert (clRetainContext (null) in CL_INVALID_CONTEXT);
end Main;
