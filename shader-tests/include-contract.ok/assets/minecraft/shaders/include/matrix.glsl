mat2 mat2_rotate_z(float angle) { return mat2(angle); }
