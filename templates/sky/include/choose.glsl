// Picks the layers to draw, once a corner, so that the others cost no pixel anything.

// Returns a bit for each layer that shows, and whether they hide all that lies beneath them.
uvec2 chooseLayers(Moment now, out bool covered) {
    // Heights are those of the player's feet.
    float height = floor(float(CameraBlockPos.y) - CameraOffset.y - 1.62 + 1e-3);
    uvec2 shown = uvec2(0u);
    covered = false;
    for (int index = LAYER_COUNT - 1; index >= 0 && !covered; index--) {
        Layer layer = layerAt(index);
        float weight = layerWeight(layer, now);
        if (weight > 1e-4 && showsAtHeight(index, height)) {
            shown |= index < 32 ? uvec2(1u << uint(index), 0u) : uvec2(0u, 1u << uint(index - 32));
            covered = layer.blend == REPLACE || (layer.blend == ALPHA && layer.opaque && weight >= 1.0);
        }
    }
    return shown;
}
