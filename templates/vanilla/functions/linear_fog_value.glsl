float linear_fog_value(float reach, float from, float to) {
    return reach <= from ? 0.0 : reach >= to ? 1.0 : (reach - from) / (to - from);
}
