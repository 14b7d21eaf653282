with sdl_rect_h; use sdl_rect_h;
with sdl_stdinc_h; use sdl_stdinc_h;

procedure Main is
   Square  : aliased constant SDL_Rect := (0, 0, 4, 4);
   Other   : aliased constant SDL_Rect := (1, 2, 9, 9);
   Overlap : aliased SDL_Rect;
begin
   pragma Assert (SDL_IntersectRect (Square'Access, Other'Access, Overlap'Access) = SDL_TRUE);
   pragma Assert (Overlap = (1, 2, 3, 2));
end Main;
