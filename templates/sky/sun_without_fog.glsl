// This release may refuse a sun that reads the fog, so the sun's draw cannot tell that it is under water.

bool hiddenByMurk() {
    return false;
}
