float total_fog_value(float radial, float upright, float nearFrom, float nearTo, float edgeFrom, float edgeTo) {
    return max(linear_fog_value(radial, nearFrom, nearTo), linear_fog_value(upright, edgeFrom, edgeTo));
}
