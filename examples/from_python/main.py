"""Launches an Ada kernel on CuPy and PyTorch arrays. First run: bindgen build filters.ads"""

import cupy
import filters
import torch

with cupy.cuda.Stream() as stream:
    source = cupy.random.standard_normal((300, 500), dtype=cupy.float32)
    result = cupy.empty_like(source)
    filters.clamp(source, result, (-1.0, 1.0), grid=300, block=128, stream=stream)
    assert bool((result == cupy.clip(source, -1, 1)).all())

with torch.cuda.stream(torch.cuda.Stream()):
    tensor = torch.randn(64, 1000, device="cuda")
    clamped = torch.empty_like(tensor)
    filters.clamp(tensor, clamped, {"low": 0.0, "high": 0.5}, grid=64, block=256)
    assert torch.equal(clamped, tensor.clamp(0, 0.5))

print("from Python: ok")
