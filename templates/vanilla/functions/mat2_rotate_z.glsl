mat2 mat2_rotate_z(float angle) {
    vec2 across = vec2(cos(angle), -sin(angle));
    return mat2(across, -across.y, across.x);
}
