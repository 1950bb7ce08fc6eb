#include "routing/files/loads.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace routing {
namespace {

constexpr double finest_scale = 1e9;

// Allows for the last digits that a spreadsheet's own arithmetic leaves, as in 0.30000000000000004.
bool is_whole(double number) { return std::abs(number - std::round(number)) <= 5e-16 * number; }

}  // namespace

Loads to_whole_loads(const std::vector<double>& demands, const std::vector<double>& capacities) {
    const double total = std::accumulate(demands.begin(), demands.end(), 0.0);
    Loads loads;
    const auto refine = [&](double amount) {
        while (!is_whole(amount * loads.scale) && loads.scale < finest_scale &&
               total * loads.scale * 10 <= max_total_load) {
            loads.scale *= 10;
        }
        return is_whole(amount * loads.scale);
    };
    for (const double demand : demands) {
        loads.exact = refine(demand) && loads.exact;
    }
    for (const double capacity : capacities) {
        if (capacity < unlimited) {
            refine(capacity);
        }
    }

    for (const double demand : demands) {
        loads.demands.push_back(std::llround(demand * loads.scale));
    }
    const Load all = std::accumulate(loads.demands.begin(), loads.demands.end(), Load{0});
    for (const double capacity : capacities) {
        const double limit = capacity * loads.scale;
        loads.capacities.push_back(
            limit > max_total_load
                ? std::max<Load>(all, 1)
                : std::llround(is_whole(limit) || !loads.exact ? limit : std::floor(limit)));
    }
    return loads;
}

}  // namespace routing
