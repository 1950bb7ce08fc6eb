#include "qap/swap_table.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "qap/rows.hpp"

namespace qap {
namespace {

// An odd number of cache lines, so that a column does not crowd into a few of the cache's sets.
std::size_t padded(std::size_t size) { return 8 * ((size + 7) / 8 | 1); }

}  // namespace

SwapTable::SwapTable(const Instance& instance)
    : instance_(instance),
      flow_(instance.facilities().layers[0]),
      distance_(instance.locations().layers[0]),
      stride_(padded(instance.size())),
      placement_costs_(instance.size() * stride_),
      present_(instance.size()),
      location_(instance.size()),
      down_(instance.size()),
      across_(instance.size()) {
    add_outer_product(placement_costs_, instance.facilities().diagonal,
                      instance.locations().diagonal);
}

bool SwapTable::follow(const Permutation& location, jm::Host host, jm::Move& move) {
    if (entered_ == 0) {
        location_ = location;
    }
    for (; entered_ < location_.size(); ++entered_) {
        if (host.expired()) {
            return false;
        }
        enter(entered_, location_[entered_]);
        move.add_work(location_.size());
    }
    for (std::size_t x = 0; x < location_.size(); ++x) {
        if (location_[x] == location[x]) {
            continue;
        }
        if (host.expired()) {
            return false;
        }
        exchange(x, std::ranges::find(location_, location[x]) - location_.begin());
        move.add_work(location_.size());
    }
    note_present_costs();
    return true;
}

void SwapTable::swap(Solution& solution, std::size_t x, std::size_t y, jm::Move& move) {
    solution.cost += delta(x, y);
    std::swap(solution.location[x], solution.location[y]);
    exchange(x, y);
    note_present_costs();
    move.add_work(location_.size());
}

void SwapTable::enter(std::size_t facility, std::uint32_t location) {
    for (std::size_t layer = 0; layer < instance_.facilities().layers.size(); ++layer) {
        add_outer_product(placement_costs_, instance_.facilities().layers[layer][facility],
                          instance_.locations().layers[layer][location]);
    }
}

void SwapTable::exchange(std::size_t x, std::size_t y) {
    for (std::size_t layer = 0; layer < instance_.facilities().layers.size(); ++layer) {
        const Matrix& flow = instance_.facilities().layers[layer];
        const Matrix& distance = instance_.locations().layers[layer];
        std::ranges::transform(flow[x], flow[y], down_.begin(), std::minus{});
        std::ranges::transform(distance[location_[y]], distance[location_[x]], across_.begin(),
                               std::minus{});
        add_outer_product(placement_costs_, down_, across_);
    }
    std::swap(location_[x], location_[y]);
}

void SwapTable::note_present_costs() {
    for (std::size_t x = 0; x < location_.size(); ++x) {
        present_[x] = placement_cost(x, location_[x]);
    }
}

}  // namespace qap
