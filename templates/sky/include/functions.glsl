// The layers that are functions, each with its names prefixed.

{{functions}}vec4 sw_runFunction(int function, vec3 direction) {
{{function_calls}}    return vec4(0.0);
}
