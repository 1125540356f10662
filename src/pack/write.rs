//! Writes a pack as a zip or a folder.
