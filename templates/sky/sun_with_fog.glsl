// This release binds the fog for every shader, so the sun's draw can tell that it is under water.

#include <minecraft:fog.glsl>
#include <skywright:murk.glsl>

bool hiddenByMurk() {
    return inMurk();
}
