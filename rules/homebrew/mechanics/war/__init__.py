"""Units on the map. `units`, `movement` and `battles` are its three mechanics."""
