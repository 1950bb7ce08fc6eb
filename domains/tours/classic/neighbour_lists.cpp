#include "tours/classic/neighbour_lists.hpp"

#include <algorithm>

#include "geometry/neighbours.hpp"

namespace tour::classic {

NeighbourLists::NeighbourLists(const Problem& problem) : watchers_(problem.size()) {
    const geometry::Neighbours nearest(problem.metric(0), 32);
    count_ = nearest.count();
    candidate_count_ = std::min<std::size_t>(count_, 8);
    for (int city = 0; city < problem.size(); ++city) {
        for (const int other : nearest.of(city)) {
            lists_.push_back({other, problem.length(0, city, other)});
        }
        for (const Near& near : candidates(city)) {
            watchers_[near.city].push_back(city);
        }
    }
}

}  // namespace tour::classic
