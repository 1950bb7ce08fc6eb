// Stands in for libFuzzer: feeds the named files to their parsers, and prints each refusal.
#include <fmt/format.h>

#include <span>

#include "common/files.hpp"

std::string refusal_of(std::string_view input);

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): that is a find.
    for (const char* path : std::span(argv + 1, argc - 1)) {
        if (const std::string cause = refusal_of(journeyman::read_file(path).content);
            !cause.empty()) {
            fmt::print("{}: {}\n", path, cause);
        }
    }
}
