//! The preview's voxel ground, its light and its mesh.
