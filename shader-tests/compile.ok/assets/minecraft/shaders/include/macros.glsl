// Latin-1: é
#define JOIN(a, b) a ## b
#define HALF(x) \
    (x / 2.0)
