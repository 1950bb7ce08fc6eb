#pragma once

#include <cstdlib>
#include <ctime>
#include <string_view>

// A fixture breaks in the one way that the variable FLAW names.
inline bool flawed(std::string_view way) {
    static const char* chosen = std::getenv("FLAW");
    return chosen != nullptr && way == chosen;
}

inline void keep_busy(double seconds) {
    for (const std::clock_t began = std::clock();
         std::clock() - began < seconds * CLOCKS_PER_SEC;) {
    }
}
