// What keeps every vehicle from serving a stop, whatever else its route holds.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "routing/files/metadata.hpp"

namespace routing {

struct Obstacle {
    // In the order in which they are tried.
    enum Rule { eligibility, load, road, length, duration, window, end };

    Rule rule;
    double amount;  // That the stop takes of what is limited, where that ranks the stops.
    std::string sentence;
    double excess = 0;  // By which the limit is missed.
};

class Obstacles {
public:
    Obstacles(const Problem& problem, const Metadata& metadata)
        : problem_(problem), metadata_(metadata) {}

    // Empty if none is proved.
    std::optional<Obstacle> of(int customer);

private:
    enum Measure { distance, time };

    std::string ineligibility(int customer) const;
    std::optional<Obstacle> for_kind(int kind, int customer);
    std::optional<Obstacle> on_the_way(int kind, int customer, bool direct);
    std::optional<Obstacle> in_time(int kind, int customer, double there, double onward) const;
    // The least from a depot to the customer, or from the end of its service to the depot.
    double way(int place, int customer, bool outward, Measure measure, bool direct);

    const Problem& problem_;
    const Metadata& metadata_;
    std::map<std::tuple<int, bool, Measure>, std::vector<double>> shortest_;
};

bool detours_can_be_shorter(const Problem& problem);

}  // namespace routing
