// Hides the game's glow of sunrise and sunset, which would tint the pictures. It is a fan that
// is solid at its tip and clear along its rim. Debug shapes share this shader, and are left alone.

void sw_placeFan() {
#if SW_HIDES_GAME_SKY && SW_SUN_SPACE == SW_IN_ONE_MATRIX
    bool isTip = Color == vec4(1.0) && Position == vec3(0.0, 100.0, 0.0);
    bool isRim = Color == vec4(1.0, 1.0, 1.0, 0.0)
        && abs(length(Position.xy) - 120.0) < 0.1
        && abs(Position.z + Position.y / 3.0) < 0.1;
    // Its matrix has no shift, and points z at the ground, which is never to the left or right.
    if ((isTip || isRim) && ModelViewMat[3].xyz == vec3(0.0) && abs(ModelViewMat[2].x) < 1e-4) {
        gl_Position = SW_NOWHERE;
    }
#elif SW_HIDES_GAME_SKY
    // Here the colour is in the vertices, and follows one curve from red to yellow.
    float warmth = (Color.r - 0.7) / 0.3;
    bool isGlow = warmth > -0.02 && abs(Color.g - 0.2 - 0.7 * warmth * warmth) < 0.03 && abs(Color.b - 0.2) < 0.005;
    if (isGlow && sw_hasPerspective(ProjMat) && abs(length(Position) - 100.0) < 0.01) {
        vertexColor.a = 0.0;
    }
#endif
}
