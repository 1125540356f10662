#include <loop.glsl>
