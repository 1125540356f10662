// The preview's depth always runs from 0 to 1.
float deviceToLinearDepth(float depth) {
    vec2 lens = vec2(ProjMat[2].z, ProjMat[3].z);
    return lens.y / (lens.x + depth);
}
