// The camera's turn, in the releases that keep it apart from the sun's.

#if SW_SUN_SPACE == SW_IN_VIEW_WITH_INVERSE

mat3 sw_camera() {
    return transpose(IViewRotMat);
}

vec3 sw_inWorld(vec3 position) {
    return IViewRotMat * position;
}

#elif SW_SUN_SPACE != SW_IN_VIEW

mat3 sw_camera() {
    return mat3(ModelViewMat);
}

vec3 sw_inWorld(vec3 position) {
    return position;
}

#endif
