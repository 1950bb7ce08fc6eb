#include "routing/search/side_loads.hpp"

#include <numeric>

namespace routing {

double weight_of_load(const Problem& problem, int load) {
    const std::vector<Load>& demands = problem.loads[load];
    const double sum = std::accumulate(demands.begin(), demands.end(), 0.0);
    return 1 / std::max(sum / std::max(problem.customers(), 1), 1.0);
}

SideLoads::SideLoads(const Problem& problem, const std::vector<VehicleType>& types)
    : count_(static_cast<int>(problem.loads.size()) - 1),
      bars_(std::ranges::any_of(
          types, [](const VehicleType& type) { return !type.rules.barred.empty(); })),
      demands_(static_cast<std::size_t>(problem.nodes()) * count_),
      weights_(count_) {
    for (int load = 0; load < count_; ++load) {
        weights_[load] = weight_of_load(problem, load + 1);
        for (int node = 0; node < problem.nodes(); ++node) {
            demands_[node * count_ + load] = problem.loads[load + 1][node];
        }
    }
}

}  // namespace routing
