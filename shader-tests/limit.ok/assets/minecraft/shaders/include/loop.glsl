#ifndef LOOP
#define LOOP
#include <loop.glsl>
#endif
