#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/json.hpp"

namespace journeyman {

// The cores that a process may use.
struct Cores {
    std::string machine;
    std::vector<int> allowed;  // Its affinity mask.
    // The control group with the tightest quota of CPU time, and that in whole cores. Empty for
    // none.
    std::string group;
    std::size_t quota = 0;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cores, machine, allowed, group, quota)

// /proc and /sys are looked for under `root`.
Cores own_cores(const std::string& root = "");

// The positions of processes that can each run so many threads at once without sharing a core.
std::vector<std::size_t> with_own_cores(const std::vector<Cores>& processes, std::size_t threads);

}  // namespace journeyman
