//! The names of GLSL's own functions.

use std::collections::HashSet;
use std::sync::LazyLock;

/// From chapter 8 of the GLSL 4.10 specification, for the vertex and fragment stages.
const FUNCTIONS: &str = "abs acos acosh all any asin asinh atan atanh bitCount bitfieldExtract \
    bitfieldInsert bitfieldReverse ceil clamp cos cosh cross dFdx dFdy degrees determinant \
    distance dot equal exp exp2 faceforward findLSB findMSB floatBitsToInt floatBitsToUint floor \
    fma fract frexp fwidth greaterThan greaterThanEqual imulExtended intBitsToFloat \
    interpolateAtCentroid interpolateAtOffset interpolateAtSample inverse inversesqrt isinf isnan \
    ldexp length lessThan lessThanEqual log log2 matrixCompMult max min mix mod modf noise1 noise2 \
    noise3 noise4 normalize not notEqual outerProduct packDouble2x32 packSnorm4x8 packUnorm2x16 \
    packUnorm4x8 pow radians reflect refract round roundEven sign sin sinh smoothstep sqrt step \
    tan tanh texelFetch texelFetchOffset texture textureGather textureGatherOffset \
    textureGatherOffsets textureGrad textureGradOffset textureLod textureLodOffset textureOffset \
    textureProj textureProjGrad textureProjGradOffset textureProjLod textureProjLodOffset \
    textureProjOffset textureQueryLod textureSize transpose trunc uaddCarry uintBitsToFloat \
    umulExtended unpackDouble2x32 unpackSnorm4x8 unpackUnorm2x16 unpackUnorm4x8 usubBorrow";

pub fn functions() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.split(' ')
}

pub fn is_function(name: &str) -> bool {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| functions().collect());
    NAMES.contains(name)
}
