"""C facts as frozen data: declarations, types, layouts, constant values and link symbols."""
