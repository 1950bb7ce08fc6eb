#include "commands/vectors.hpp"

#include <hwy/targets.h>

#include <cstdlib>
#include <vector>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

// The least of Highway's targets that has each name. Better targets have lower bits.
constexpr std::pair<const char*, std::int64_t> levels[]{
    {"avx512", HWY_AVX3}, {"avx2", HWY_AVX2}, {"sse4", HWY_SSE4}, {"sse2", HWY_SSE2}};

}  // namespace

void limit_vectors() {
    const char* wanted = std::getenv("JOURNEYMAN_VECTORS");
    if (wanted == nullptr || *wanted == '\0') {
        return;
    }
    std::vector<std::string> known;
    for (const auto& [name, target] : levels) {
        if (formats::lower(wanted) == name) {
            hwy::DisableTargets(target == HWY_AVX3 ? 0 : target - 1);
            return;
        }
        known.emplace_back(name);
    }
    throw BadInput("JOURNEYMAN_VECTORS: " + unknown_name("name", wanted, known));
}

std::string vectors_in_use() {
    for (const auto& [name, target] : levels) {
        if ((hwy::SupportedTargets() & target) != 0) {
            return name;
        }
    }
    return "none";
}

}  // namespace journeyman
