// The game fogs over the lower sky here. That would hide half of the pictures, so only underwater
// fog is left.

vec4 sw_paintOccluder() {
    return vec4(ColorModulator.rgb, float(sw_isUnderWater()));
}
