import SDL

overlap = SDL.SDL_Rect()
assert SDL.SDL_IntersectRect(SDL.SDL_Rect(0, 0, 4, 4), SDL.SDL_Rect(1, 2, 9, 9), overlap) == SDL.SDL_TRUE
assert (overlap.x, overlap.y, overlap.w, overlap.h) == (1, 2, 3, 2)
