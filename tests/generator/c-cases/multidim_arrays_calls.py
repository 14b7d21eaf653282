import multidim_arrays as lib

volume = lib.volume()
lib.volume_fill(volume)
assert volume.voxel[1][2][3] == 123
assert volume.voxel[0][1][2] == 12
