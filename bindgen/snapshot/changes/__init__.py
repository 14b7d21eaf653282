"""The parts of `diff`. They know only manifests, which may be of any release of bindgen."""
