// Reads a layer's picture from the sheet, which is the one big texture that holds all the pictures.
// A texel is one pixel of a texture.

// Where the sheet lies in its texture.
struct SwSheet {
    vec2 first;  // The UV of the middle of its first texel.
    vec2 texel;  // The size of one texel, in UVs.
    int width;   // In texels.
};

// The four texels around a direction.
struct SwSpot {
    vec2 first;  // The upper left one, counted in texels of the sheet.
    vec2 along;  // How far the direction lies from there towards the others, from 0 to 1.
};

vec2 sw_uvOf(SwSheet sheet, vec2 texel) {
    return sheet.first + texel * sheet.texel;
}

// Reading at a texel's middle is as exact as texelFetch, and faster on software drivers.
vec4 sw_read(SwSheet sheet, vec2 texel) {
    return textureLod(Sampler0, sw_uvOf(sheet, texel), 0.0);
}

// The face that a direction meets (north, east, south, west, up, down), and the point on it, which
// runs right and down from -1 to 1.
int sw_cubeFace(vec3 direction, out vec2 point) {
    vec3 reach = abs(direction);
    float farthest = max(reach.x, max(reach.y, reach.z));
    int face;
    if (reach.x == farthest) {
        face = direction.x > 0.0 ? 1 : 3;
        point = vec2(direction.x > 0.0 ? direction.z : -direction.z, -direction.y);
    } else if (reach.y == farthest) {
        face = direction.y > 0.0 ? 4 : 5;
        point = vec2(direction.x, direction.y > 0.0 ? -direction.z : direction.z);
    } else {
        face = direction.z > 0.0 ? 2 : 0;
        point = vec2(direction.z > 0.0 ? -direction.x : direction.x, -direction.y);
    }
    point *= 1.0 / farthest;
    return face;
}

SwSpot sw_spotOf(SwLayer layer, SwSheet sheet, vec3 direction, int frame) {
    SwCube cube = layer.cube;
    vec2 point;
    int face = sw_cubeFace(direction, point);
    point = point * (0.5 * cube.faceSize) + (0.5 * cube.faceSize + 0.5);
    vec2 texel = layer.isFiltered ? floor(point) : clamp(floor(point + 0.5), 1.0, cube.faceSize);

    // The halves keep each division clear of a whole number, where rounding could tip it.
    vec2 tile = cube.tilesAcross > 1.0 ? floor((texel + 0.5) * layer.shares.x) : vec2(0.0);
    float slot = float((cube.slots >> (3 * face)) & 7);
    float number = cube.firstTile + (slot * cube.tilesAcross + tile.y) * cube.tilesAcross + tile.x;
#if SW_HAS_ANIMATIONS
    // Frames share the tiles that are alike, so a table of texels holds the number of each.
    if (layer.frames > 1) {
        int entry = layer.table + frame * int(6.0 * cube.tilesAcross * cube.tilesAcross) + int(number);
        vec3 bytes = round(255.0 * sw_read(sheet, vec2(entry % sheet.width, entry / sheet.width)).rgb);
        number = dot(bytes, vec3(1.0, 256.0, 65536.0));
    }
#endif
    float row = floor((number + 0.5) * layer.shares.y);
    vec2 corner = vec2(number - row * cube.columns, row) * (cube.tileStep + 1.0) + vec2(0.0, cube.top);
    return SwSpot(corner + (texel - tile * cube.tileStep), point - texel);
}

// The game does not filter this texture, so the `first` texel is mixed with the other three here.
vec4 sw_filter(SwLayer layer, SwSheet sheet, SwSpot spot, vec4 first) {
    if (!layer.isFiltered) {
        return first;
    }
    vec4 upper = mix(first, sw_read(sheet, spot.first + vec2(1.0, 0.0)), spot.along.x);
    vec4 lower = mix(sw_read(sheet, spot.first + vec2(0.0, 1.0)), sw_read(sheet, spot.first + 1.0), spot.along.x);
    return mix(upper, lower, spot.along.y);
}

// What SKY_DEBUG_AXES shows in place of the pictures.
vec3 sw_axisColors(vec3 direction) {
    return normalize(direction) * 0.5 + 0.5;
}
