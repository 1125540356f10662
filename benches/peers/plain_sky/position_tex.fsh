#version 330
uniform sampler2D Sampler0;
in vec3 ray;
out vec4 fragColor;
void main() {
    vec3 reach = abs(ray);
    vec3 onFace = reach.x > max(reach.y, reach.z) ? ray.zyx : reach.y > reach.z ? ray.xzy : ray;
    float column = reach.x > max(reach.y, reach.z) ? 0.0 : reach.y > reach.z ? 1.0 : 2.0;
    vec2 cell = vec2(column, float(onFace.z > 0.0));
    fragColor = texture(Sampler0, (cell + onFace.xy / abs(onFace.z) * 0.5 + 0.5) / vec2(4.0, 2.0));
}
