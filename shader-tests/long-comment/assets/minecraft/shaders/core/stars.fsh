#version 330
/*
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
Some packs start with a long licence, or with a list of all that has changed.
*/
#moj_import <minecraft:dynamictransforms.glsl>
out vec4 color;
void main() { color = ColorModulator; }
