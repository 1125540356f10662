mat2 mat2_turn(float angle) { return mat2(angle); }
