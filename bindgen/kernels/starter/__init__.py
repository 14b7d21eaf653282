"""The project that `bindgen new` writes."""
