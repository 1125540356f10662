// naga cannot write `inverse` for Metal or Direct3D.

mat2 skywright_inverse(mat2 m) {
    return mat2(m[1][1], -m[0][1], -m[1][0], m[0][0]) * (1.0 / determinant(m));
}

mat3 skywright_inverse(mat3 m) {
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return transpose(cofactors) * (1.0 / dot(m[0], cofactors[0]));
}

// The vector whose dot product with any x is the determinant of (x, a, b, c).
vec4 skywright_cross(vec4 a, vec4 b, vec4 c) {
    return vec4(dot(a.yzw, cross(b.yzw, c.yzw)), -dot(a.xzw, cross(b.xzw, c.xzw)),
                dot(a.xyw, cross(b.xyw, c.xyw)), -dot(a.xyz, cross(b.xyz, c.xyz)));
}

mat4 skywright_inverse(mat4 m) {
    mat4 cofactors = mat4(skywright_cross(m[1], m[2], m[3]), -skywright_cross(m[0], m[2], m[3]),
                          skywright_cross(m[0], m[1], m[3]), -skywright_cross(m[0], m[1], m[2]));
    return transpose(cofactors) * (1.0 / dot(m[0], cofactors[0]));
}
