// Where the camera's turn is baked into the vertices, one corner of a quad cannot tell it. So three
// corners are handed to every pixel, on one triangle that covers the screen.

#if SW_IS_VERTEX

// The fourth corner joins the third, which leaves the quad's second triangle empty.
void sw_handOnCorner(int corner) {
    vec3 isMine = vec3(equal(ivec3(corner), ivec3(0, 1, 2)));
    vec2 point = 12.0 * isMine.yz - 3.0;
    gl_Position = sw_onScreen(point);
    sw_viewRay = sw_unprojection(ProjMat) * vec3(point, 1.0);

    // Whole numbers survive interpolation, so that all pixels agree to the last digit.
    vec3 coarse = floor(16.0 * Position);
    vec3 fine = round(8192.0 * (16.0 * Position - coarse));
    sw_weights = isMine;
    sw_coarse0 = coarse * isMine.x;
    sw_coarse1 = coarse * isMine.y;
    sw_coarse2 = coarse * isMine.z;
    sw_fine0 = fine * isMine.x;
    sw_fine1 = fine * isMine.y;
    sw_fine2 = fine * isMine.z;
}

#else

vec3 sw_gatherCorner(vec3 coarse, vec3 fine, float weight) {
    return (round(coarse / weight) + round(fine / weight) / 8192.0) / 16.0;
}

// The quad's first three corners, in view space.
mat3 sw_gatherCorners() {
    return mat3(
        sw_gatherCorner(sw_coarse0, sw_fine0, sw_weights.x),
        sw_gatherCorner(sw_coarse1, sw_fine1, sw_weights.y),
        sw_gatherCorner(sw_coarse2, sw_fine2, sw_weights.z));
}

#endif
