const vec4 TINT = vec4(0.5);
