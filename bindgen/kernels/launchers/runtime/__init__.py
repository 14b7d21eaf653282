"""The start of every Python module that `bindgen build` writes."""
