// Each end of a line comes twice, and is pushed to one side or the other on the screen.
vec4 stand_in_project(vec3 point) {
    vec4 inView = ModelViewMat * vec4(point, 1.0);
    return ProjMat * vec4(inView.xyz * (255.0 / 256.0), inView.w);
}

void stand_in_draw() {
    vec4 here = stand_in_project(Position);
    vec4 ahead = stand_in_project(Position + Normal);
    vec2 along = normalize(ScreenSize * (ahead.xy / ahead.w - here.xy / here.w));
    vec2 aside = vec2(-along.y, along.x) * (along.y > 0.0 ? -1.0 : 1.0);
    here.xy += aside * LineWidth / ScreenSize * here.w * (1.0 - 2.0 * float(gl_VertexIndex & 1));
    gl_Position = here;
    sphericalVertexDistance = fog_spherical_distance(Position);
    cylindricalVertexDistance = fog_cylindrical_distance(Position);
    vertexColor = Color;
}
